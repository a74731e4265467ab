/* The lesson runtime, on the stand-in platforms of fake_opencl.c. */
#include "fake_opencl.h"
#include "lesson.h"
#include "unit.h"

#include <sys/wait.h>
#include <unistd.h>

static int choose(const char *wanted)
{
    cl_device_id devices[LESSON_MAX_DEVICES];
    return lesson_choose_device(devices, lesson_list_devices(devices), wanted);
}

TEST(an_empty_platform_is_skipped_and_the_discrete_gpu_wins)
{
    cl_device_id devices[LESSON_MAX_DEVICES];
    assert_int_equal(lesson_list_devices(devices), 3);
    assert_int_equal(choose(NULL), 2);
    assert_int_equal(lesson_choose_device(devices, 2, ""), 1);
    assert_int_equal(lesson_choose_device(devices, 1, ""), 0);
}

TEST(a_device_is_chosen_by_index_kind_or_name)
{
    assert_int_equal(choose("1"), 1);
    assert_int_equal(choose("CPU"), 0);
    assert_int_equal(choose("gpu"), 2);
    assert_int_equal(choose("iris"), 1);
    assert_int_equal(choose("4090"), 2);
    assert_int_equal(choose("3"), -1);
    assert_int_equal(choose("radeon"), -1);
}

TEST(an_extension_is_a_whole_word)
{
    cl_device_id devices[LESSON_MAX_DEVICES];
    lesson_list_devices(devices);
    assert_true(lesson_has_extension(devices[0], "cl_khr_fp64"));
    assert_false(lesson_has_extension(devices[0], "cl_khr_fp16"));
}

TEST(thousands_of_launches_leak_no_event)
{
    Lesson lesson = {0};
    for (int i = 0; i < 5000; i++)
        assert_float_equal(lesson_run(&lesson, NULL, 1, (size_t[]){100}, (size_t[]){64}), 2, 1e-6);
    assert_int_equal(fake_live_events, 0);
    assert_int_equal(fake_last_global, 128);
}

TEST(the_first_sample_is_dropped_and_the_median_ignores_outliers)
{
    Timing timing = {0};
    timing_add(&timing, 1000);
    assert_int_equal(timing.count, 0);
    const double samples[] = {3, 900, 1, 2, 4};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_true(timing_wants_more(&timing));
        timing_add(&timing, samples[i]);
    }
    assert_float_equal(timing_median(&timing), 3, 0);
}

TEST(a_test_may_time_once_but_a_recording_never_does)
{
    Timing timing = {0};
    setenv("CLBOOK_TIME_ONCE", "1", 1);
    assert_true(timing_wants_more(&timing));
    timing_add(&timing, 1);
    assert_false(timing_wants_more(&timing));
    setenv("CLBOOK_RECORDING", "1", 1);
    assert_true(timing_wants_more(&timing));
    unsetenv("CLBOOK_RECORDING");
    unsetenv("CLBOOK_TIME_ONCE");
}

static int status_of_check(float got, float want)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        check_floats("x", &got, &want, 1, 1e-3);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WEXITSTATUS(status);
}

TEST(nan_and_infinity_fail_a_check)
{
    assert_int_equal(status_of_check(1000.5F, 1000), 0);
    assert_int_equal(status_of_check(1002, 1000), 1);
    assert_int_equal(status_of_check(NAN, 1), 1);
    assert_int_equal(status_of_check(NAN, NAN), 1);
    assert_int_equal(status_of_check(1, INFINITY), 1);
}

TEST(errors_have_names)
{
    assert_string_equal(lesson_error_name(-52), "CL_INVALID_KERNEL_ARGS");
    assert_string_equal(lesson_error_name(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_platform_is_skipped_and_the_discrete_gpu_wins),
        cmocka_unit_test(a_device_is_chosen_by_index_kind_or_name),
        cmocka_unit_test(a_test_may_time_once_but_a_recording_never_does),
        cmocka_unit_test(an_extension_is_a_whole_word),
        cmocka_unit_test(thousands_of_launches_leak_no_event),
        cmocka_unit_test(the_first_sample_is_dropped_and_the_median_ignores_outliers),
        cmocka_unit_test(nan_and_infinity_fail_a_check),
        cmocka_unit_test(errors_have_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
