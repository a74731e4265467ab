CFLAGS += -O3
LDLIBS += -ldl
$(BIN)/blur: OPENCL =
