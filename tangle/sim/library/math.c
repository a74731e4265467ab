/* The mathematical, common and relational functions of floats and doubles.
 *
 * A float's is worked out in doubles and rounded once, which is inside every bound that OpenCL
 * sets, also for the native_ and half_ ones. */
#include "../operate.h"
#include "library.h"

#include <float.h>
#include <math.h>

static const double pi = 3.14159265358979323846;

/* The angle is reduced exactly before it is multiplied by pi. */
static double sine_pi(double x)
{
    double turn = fmod(fabs(x), 2), sign = copysign(1, x);
    if (turn == 0 || turn == 1)
        return sign * 0;
    if (turn > 1)
        return -sign * sine_pi(turn - 1);
    return sign * sin(pi * (turn > 0.5 ? 1 - turn : turn));
}

static double cosine_pi(double x)
{
    double turn = fmod(fabs(x), 2);
    turn = turn > 1 ? 2 - turn : turn;
    return turn <= 0.25 ? cos(pi * turn) : sin(pi * (0.5 - turn));
}

static double root(double x, double n)
{
    bool is_odd = fmod(n, 2) != 0;
    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    double size = fabs(x), guess = pow(size, 1 / n), ratio = size / pow(guess, n);
    /* One step of Newton's mends the rounding of 1 / n. */
    if (isnormal(guess) && isnormal(ratio))
        guess += guess * (ratio - 1) / n;
    return is_odd ? copysign(guess, x) : guess;
}

static double positive_power(double x, double y)
{
    bool is_undefined =
        x < 0 || isnan(x) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
    return is_undefined ? NAN : pow(fabs(x), y);
}

static double smooth_step(double low, double high, double x)
{
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

static double fraction(double x, SimType type)
{
    if (isnan(x) || x == 0 || isinf(x))
        return isinf(x) ? copysign(0, x) : x;
    return fmin(x - floor(x), 1 - (type == SIM_F32 ? FLT_EPSILON : DBL_EPSILON) / 2);
}

/* OpenCL asks for seven bits of the quotient, where C gives three. */
static int low_quotient(double x, double y)
{
    double size = fabs(y), rest = remainder(fabs(x), size);
    if (isnan(rest))
        return 0;
    int quotient = (int)round(fmod(fabs(x), 128 * size) / size - rest / size) & 127;
    return signbit(x) == signbit(y) ? quotient : -quotient;
}

static int exponent_of(double x)
{
    int exponent = 0;
    if (isfinite(x))
        frexp(x, &exponent);
    return exponent;
}

static int gamma_sign(double x)
{
    return x > 0 ? 1 : isnan(x) || x == floor(x) ? 0 : fmod(floor(x), 2) ? -1 : 1;
}

/* What the expressions below may use. */
#define TYPE ((SimType)instruction->from)
#define X sim_real_of(in[0], TYPE)
#define Y sim_real_of(in[1], TYPE)
#define Z sim_real_of(in[2], TYPE)
#define N ((int)in[1].i)
#define REAL(number) sim_real(number, TYPE)
#define ROUNDED(number) sim_real_of(REAL(number), TYPE)
#define WHOLE(number) ((SimValue){.i = (number)})

/* These also have a native_ and a half_ form, for floats. */
// clang-format off
#define FAST_FUNCTIONS(F)                                                                          \
    F(cos, "TT", cos(X))                                                                           \
    F(exp, "TT", exp(X))                                                                           \
    F(exp2, "TT", exp2(X))                                                                         \
    F(exp10, "TT", pow(10, X))                                                                     \
    F(log, "TT", log(X))                                                                           \
    F(log2, "TT", log2(X))                                                                         \
    F(log10, "TT", log10(X))                                                                       \
    F(powr, "TTT", positive_power(X, Y))                                                           \
    F(rsqrt, "TT", 1 / sqrt(X))                                                                    \
    F(sin, "TT", sin(X))                                                                           \
    F(sqrt, "TT", sqrt(X))                                                                         \
    F(tan, "TT", tan(X))
// clang-format on

#define ONLY_FAST_FUNCTIONS(F) F(divide, "TTT", X / Y) F(recip, "TT", 1 / X)

// clang-format off
#define REAL_FUNCTIONS(F)                                                                          \
    FAST_FUNCTIONS(F)                                                                              \
    F(acos, "TT", acos(X))                                                                         \
    F(acosh, "TT", acosh(X))                                                                       \
    F(acospi, "TT", acos(X) / pi)                                                                  \
    F(asin, "TT", asin(X))                                                                         \
    F(asinh, "TT", asinh(X))                                                                       \
    F(asinpi, "TT", asin(X) / pi)                                                                  \
    F(atan, "TT", atan(X))                                                                         \
    F(atan2, "TTT", atan2(X, Y))                                                                   \
    F(atanh, "TT", atanh(X))                                                                       \
    F(atanpi, "TT", atan(X) / pi)                                                                  \
    F(atan2pi, "TTT", atan2(X, Y) / pi)                                                            \
    F(cbrt, "TT", cbrt(X))                                                                         \
    F(ceil, "TT", ceil(X))                                                                         \
    F(copysign, "TTT", copysign(X, Y))                                                             \
    F(cosh, "TT", cosh(X))                                                                         \
    F(cospi, "TT", cosine_pi(X))                                                                   \
    F(erf, "TT", erf(X))                                                                           \
    F(erfc, "TT", erfc(X))                                                                         \
    F(expm1, "TT", expm1(X))                                                                       \
    F(fabs, "TT", fabs(X))                                                                         \
    F(fdim, "TTT", fdim(X, Y))                                                                     \
    F(floor, "TT", floor(X))                                                                       \
    F(fma, "TTTT", TYPE == SIM_F32 ? fmaf(in[0].f, in[1].f, in[2].f) : fma(X, Y, Z))               \
    F(fmax, "TTT TTt", fmax(X, Y))                                                                 \
    F(fmin, "TTT TTt", fmin(X, Y))                                                                 \
    F(fmod, "TTT", fmod(X, Y))                                                                     \
    F(hypot, "TTT", hypot(X, Y))                                                                   \
    F(ldexp, "TTI TTi", ldexp(X, N))                                                               \
    F(lgamma, "TT", lgamma(X))                                                                     \
    F(log1p, "TT", log1p(X))                                                                       \
    F(logb, "TT", logb(X))                                                                         \
    F(mad, "TTTT", ROUNDED(X *Y) + Z)                                                              \
    F(maxmag, "TTT", fabs(X) > fabs(Y) ? X : fabs(Y) > fabs(X) ? Y : fmax(X, Y))                   \
    F(minmag, "TTT", fabs(X) < fabs(Y) ? X : fabs(Y) < fabs(X) ? Y : fmin(X, Y))                   \
    F(nan, "TU", NAN)                                                                              \
    F(nextafter, "TTT", TYPE == SIM_F32 ? nextafterf(in[0].f, in[1].f) : nextafter(X, Y))          \
    F(pow, "TTT", pow(X, Y))                                                                       \
    F(pown, "TTI", pow(X, N))                                                                      \
    F(remainder, "TTT", remainder(X, Y))                                                           \
    F(rint, "TT", rint(X))                                                                         \
    F(rootn, "TTI", root(X, N))                                                                    \
    F(round, "TT", round(X))                                                                       \
    F(sinh, "TT", sinh(X))                                                                         \
    F(sinpi, "TT", sine_pi(X))                                                                     \
    F(tanh, "TT", tanh(X))                                                                         \
    F(tanpi, "TT", sine_pi(X) / cosine_pi(X))                                                      \
    F(tgamma, "TT", tgamma(X))                                                                     \
    F(trunc, "TT", trunc(X))                                                                       \
    F(clamp, "TTTT TTtt", fmin(fmax(X, Y), Z))                                                     \
    F(degrees, "TT", X * (180 / pi))                                                               \
    F(radians, "TT", X * (pi / 180))                                                               \
    F(max, "TTT TTt", fmax(X, Y))                                                                  \
    F(min, "TTT TTt", fmin(X, Y))                                                                  \
    F(mix, "TTTT TTTt", X + (Y - X) * Z)                                                           \
    F(step, "TTT TtT", Y < X ? 0 : 1)                                                              \
    F(smoothstep, "TTTT TttT", smooth_step(X, Y, Z))                                               \
    F(sign, "TT", isnan(X) ? 0 : X == 0 ? X : copysign(1, X))

#define PAIR_FUNCTIONS(F)                                                                          \
    F(fract, "TTP", fraction(X, TYPE), REAL(floor(X)))                                             \
    F(frexp, "TTQ", ldexp(X, -exponent_of(X)), WHOLE(exponent_of(X)))                              \
    F(lgamma_r, "TTQ", lgamma(X), WHOLE(gamma_sign(X)))                                            \
    F(modf, "TTP", copysign(isinf(X) ? 0 : X - trunc(X), X), REAL(trunc(X)))                       \
    F(remquo, "TTTQ", remainder(X, Y), WHOLE(low_quotient(X, Y)))                                  \
    F(sincos, "TTP", sin(X), REAL(cos(X)))

#define TESTS(F)                                                                                   \
    F(isequal, "RTT", X == Y)                                                                      \
    F(isnotequal, "RTT", X != Y)                                                                   \
    F(isgreater, "RTT", X > Y)                                                                     \
    F(isgreaterequal, "RTT", X >= Y)                                                               \
    F(isless, "RTT", X < Y)                                                                        \
    F(islessequal, "RTT", X <= Y)                                                                  \
    F(islessgreater, "RTT", islessgreater(X, Y))                                                   \
    F(isordered, "RTT", !isunordered(X, Y))                                                        \
    F(isunordered, "RTT", isunordered(X, Y))                                                       \
    F(isfinite, "RT", isfinite(X))                                                                 \
    F(isinf, "RT", isinf(X))                                                                       \
    F(isnan, "RT", isnan(X))                                                                       \
    F(isnormal, "RT", TYPE == SIM_F32 ? isnormal(in[0].f) : isnormal(X))                           \
    F(signbit, "RT", signbit(X))
// clang-format on

#define DEFINE(function, ...)                                                                      \
    static void function(SimValue *out, const SimValue *in, const SimInstruction *instruction)     \
    {                                                                                              \
        (void)in;                                                                                  \
        __VA_ARGS__;                                                                               \
    }
#define DEFINE_REAL(name, signatures, value) DEFINE(do_##name, out[0] = REAL(value))
#define DEFINE_PAIR(name, signatures, value, second)                                               \
    DEFINE(do_##name, out[0] = REAL(value), out[1] = (second))
#define DEFINE_TEST(name, signatures, truth) DEFINE(do_##name, out[0] = WHOLE((truth) ? 1 : 0))

REAL_FUNCTIONS(DEFINE_REAL)
ONLY_FAST_FUNCTIONS(DEFINE_REAL)
PAIR_FUNCTIONS(DEFINE_PAIR)
TESTS(DEFINE_TEST)
DEFINE(do_ilogb, out[0] = WHOLE(!isfinite(X) ? INT32_MAX : X == 0 ? INT32_MIN : ilogb(X)))

#define ROW(name, signatures, ...)                                                                 \
    {#name, signatures, REALS | ANY_WIDTH, do_##name, FORM_EACH, 0, 0},
#define TEST_ROW(name, signatures, ...)                                                            \
    {#name, signatures, REALS | ANY_WIDTH, do_##name, FORM_TEST, 0, 0},
#define FAST_ROWS(name, signatures, ...)                                                           \
    {"native_" #name, signatures, OF(SIM_F32) | ANY_WIDTH, do_##name, FORM_EACH, 0, 0},            \
        {"half_" #name, signatures, OF(SIM_F32) | ANY_WIDTH, do_##name, FORM_EACH, 0, 0},

// clang-format off
const Builtin library_math[] = {
    REAL_FUNCTIONS(ROW)
    PAIR_FUNCTIONS(ROW)
    ROW(ilogb, "IT", 0)
    FAST_FUNCTIONS(FAST_ROWS)
    ONLY_FAST_FUNCTIONS(FAST_ROWS)
    TESTS(TEST_ROW)
    {0}};
// clang-format on
