$(BIN)/tune $(BIN)/faults: src/fast-matmul/gemm.c src/fast-matmul/trial.c
