# Tangled from the chapter "mobile"; edit it there.
cmake_minimum_required(VERSION 3.16)
project(blur C)

set(CMAKE_C_STANDARD 11)
set(OPENCL_HEADERS "" CACHE PATH "A folder that holds CL/cl.h")
set(RUNTIME ${CMAKE_CURRENT_SOURCE_DIR}/../../tangle/runtime)

add_executable(blur blur.c ${RUNTIME}/host.c
               ${RUNTIME}/report.c ${RUNTIME}/checked.c)
target_include_directories(blur PRIVATE ${RUNTIME} ${OPENCL_HEADERS})
target_link_libraries(blur PRIVATE ${CMAKE_DL_LIBS} m)
