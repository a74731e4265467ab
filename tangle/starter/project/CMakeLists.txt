cmake_minimum_required(VERSION 3.16)
project({{slug}} LANGUAGES {{languages}})
find_package(OpenCL REQUIRED)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/{{slug}})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/{{slug}})

set(EMBEDDED{{embedded}})
add_executable(embed embed.c)
add_custom_command(OUTPUT embedded.c DEPENDS embed ${EMBEDDED} VERBATIM
  COMMAND embed ${PROJECT_BINARY_DIR}/embedded.c ${EMBEDDED}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# Link a program of your own with this, too.
file(GLOB_RECURSE RUNTIME runtime/*.c)
add_library(lesson STATIC ${RUNTIME} embedded.c)
target_compile_definitions(lesson PRIVATE HOST_EMBEDDED)
target_include_directories(lesson PUBLIC runtime ${OpenCL_INCLUDE_DIRS})
target_link_libraries(lesson PUBLIC m)
{{targets}}