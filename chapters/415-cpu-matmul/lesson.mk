$(BIN)/steps: src/fast-matmul/gemm.c
