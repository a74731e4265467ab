$(BIN)/ladder $(BIN)/blas: $(SRC)/gemm.c
LDLIBS += -ldl
