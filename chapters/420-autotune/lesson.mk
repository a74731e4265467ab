$(BIN)/tune $(BIN)/faults: $(SRC)/judge.c src/fast-matmul/gemm.c src/fast-matmul/trial.c
$(BIN)/tune $(BIN)/faults $(BIN)/own: $(SRC)/climb.c
$(BIN)/tune: $(SRC)/store.c
