$(BIN)/steps: src/fast-matmul/gemm.c src/fast-matmul/trial.c
