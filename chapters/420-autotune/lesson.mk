$(BIN)/tune $(BIN)/faults: src/fast-matmul/gemm.c
