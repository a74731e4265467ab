// The corners of OpenCL C. Each kernel must print and leave what it does on PoCL.
#define TEST(name) kernel void name(global const ulong *in, global ulong *out)
#define PUT(x) (*out++ = (long)(x))
#define PUT_REAL(x) (*out++ = as_ulong((double)(x)))
#define ALONE if (get_global_id(0) > 0) return

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define JOIN(a, b) a##b
#define TWICE(f, x) f(f(x))
#define NEXT(x) ((x) + 1)
#define NOTHING()
#define self (self + 1)
#if defined(NEXT) && !defined OTHER && (1 << 40) > 0 && -1 > 0u && (0 ? 1 / 0 : 1)
#define CHOSEN 1
#elif 'unclosed
#else
#define CHOSEN 2
#endif

TEST(macros)
{
    ALONE;
#undef self
    int self = 3, JOIN(na, me) = JOIN(0x, 1f), JOIN(, alone) = 5;
#define self (self + 1)
    PUT(self), PUT(name), PUT(alone), PUT(TWICE(NEXT, NEXT(2)) NOTHING()), PUT(CHOSEN), PUT(__LINE__);
    PUT(sizeof EXPANDED(NEXT( 1  +2))), PUT(sizeof TEXT("a\n")), PUT(FROM_OPTIONS), PUT(1\
2);
    PUT_REAL(M_PI_F), PUT_REAL(FLT_MAX), PUT_REAL(DBL_EPSILON), PUT_REAL(M_2_SQRTPI), PUT(LONG_MIN);
}

TEST(literals)
{
    ALONE;
    PUT(sizeof 2147483648), PUT(sizeof 0x80000000), PUT(-0x80000000 > 0), PUT(sizeof 1.0), PUT(017);
    PUT('\377'), PUT('\x41'), PUT("ab" "c\0d"[4]), PUT_REAL(0x1.8p-2f), PUT_REAL(1e-3), PUT_REAL(.5e+1f);
    PUT(-1 < 1u), PUT(-1L < 1u), PUT((uchar)200 + (uchar)100), PUT(-7 / 2), PUT(-7 % 2), PUT(1 << in[0]);
    PUT((bool)0.5f), PUT((bool)256), PUT(sizeof(true ? 'a' : 1.0f)), PUT_REAL((float)ULONG_MAX);
}

typedef struct node { char tag; float3 at; struct node *next; short more[3]; } Node;
struct __attribute__((packed)) tight { char a; int b; short c[2]; };
typedef struct { char a; int b __attribute__((aligned(32))); union { int i; float f; }; } Loose;
enum colour { RED, GREEN = 5, BLUE, BELOW = -1 };
constant int grid[][3] = {{1, 2}, [2] = {[1] = 7, 8}, 9, 10};
constant char word[] = "word";
constant char *constant words[] = {"one", word + 1};
constant float4 corner = (float4)(1, (float2)(2, 3), 4) * 2;
constant Node first = {'n', {1, 2, 3}, .more = {4, 5}};

TEST(data)
{
    ALONE;
    PUT(sizeof(Node)), PUT(sizeof(struct tight)), PUT(sizeof(Loose)), PUT(vec_step(float3)), PUT(BLUE);
    PUT((size_t)&((Node *)0)->more[1]), PUT(sizeof grid), PUT(grid[2][2]), PUT(grid[3][1]), PUT(grid[1][0]);
    PUT(words[in[1]][0]), PUT_REAL(corner.z), PUT(first.more[in[1]]), PUT_REAL(first.at.y);
    struct tight t[2] = {1, 2, 3, 4, {5}};
    t[in[1]].b += t[0].c[1];
    Node a = first, b = {.next = &a, .more[2] = 6}, *p = &b;
    p->next->at.yz += 1;
    Loose l = {.b = 1};
    l.f = 1;
    char text[8] = "hi";
    PUT(t[1].b), PUT_REAL(a.at.z), PUT((*p).more[2]), PUT(l.i), PUT(text[1]), PUT(text[7]);
    PUT(((Node){.tag = 3}).tag), PUT(((int[]){1, 2, 3})[in[1]]), PUT((in[1] ? a : b).tag);
    int rows[3][4] = {0}, (*row)[4] = rows + 1, *end = &rows[2][3];
    2[*row] = 9;
    const int n = 2 + 1;
    int sized[n];
    PUT(rows[1][2]), PUT(end - *rows), PUT(row < rows + 2), PUT(!end), PUT(sizeof sized), PUT(p == 0);
}

TEST(vectors)
{
    ALONE;
    int8 v = (int8)(1, 2, 3, 4, 5, 6, 7, 8);
    v.odd.lo = v.s75;
    v.hi++;
    float3 f = {1, 2, 3};
    f.xy = f.yx;
    f[in[1]] = 10;
    PUT(v.s1), PUT(v.S3), PUT(v.hi.w), PUT(v[in[1]]), PUT_REAL(f.x + f.y), PUT_REAL((-f).hi.x);
    PUT((!v).s0), PUT((v > 4).s7), PUT(((uchar2)200 + (uchar2)100).x), PUT(((char4)(in[1] > 0)).y);
    PUT(as_uchar4(0x01020304).y), PUT(as_long((int2)(1, 2))), PUT(as_int4(f).y), PUT(((int2)true).x);
    float memory[16] = {0};
    vstore3(f, 1, memory);
    vstore_half4((float4)(1, 2, 3, 4), 4, (half *)memory);
    PUT_REAL(vload2(2, memory).x), PUT_REAL(vloada_half3(4, (half *)memory).z), PUT_REAL(vload_half2(9, (half *)memory).y);
    global int4 *cell = (global int4 *)(out + 8 - (size_t)out / 8 % 2);
    cell->wy = (int2)(5, 6);
    (*cell).z |= 3;
}

int bump(int *counter) { return ++*counter; }
static inline void swap(int *a, int *b) { int t = *a; *a = *b, *b = t; }
int later(int);

TEST(control)
{
    ALONE;
    int n = 0, a = 1, b = 2, i = 0;
    PUT(0 && bump(&n)), PUT(1 || bump(&n)), PUT(bump(&n) && bump(&n)), PUT(later(later(n)));
    swap(&a, &b);
    n += bump(&a);
    PUT(n), PUT(b);
again:
    switch (i++) {
    default: n *= 2; goto again;
    case 1: for (;;) { n++; case 2: if (n++ > 20) break; }
        goto again;
    case 4: break;
    }
    { int n = 7; typedef char a; PUT(sizeof(a) + n); }
    PUT(n), PUT(i);
}

int later(int x) { return x > 2 ? x * 10 : 3; }

TEST(printing)
{
    ALONE;
    printf("%d|%5.2f|%-4s|%c|%#x|%lu|%%|%hhd|%e|%+03d\n", -1, 2.5f, "ab", 'z', 255, in[1], 200, 1e10, 7);
    printf("%v4hld %.1v2hlf %v3hhu\n", (int4)(1, 2, 3, -4), (float2)(0.5f, 2), (uchar3)250);
}

TEST(together)
{
    local int cells[48], total;
    local ulong copy[8];
    uint lid = get_local_id(0);
    if (lid == 0)
        total = 100;
    event_t done = async_work_group_strided_copy(copy, in, 2, 2, 0);
    done = async_work_group_copy(copy + 2, in + 1, 3, done);
    wait_group_events(1, &done);
    cells[lid] = copy[lid % 5] + lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_sub(&total, cells[47 - lid]);
    atomic_max((global int *)out + 2, -5 + (int)lid);
    atomic_xor((global uint *)out + 4, lid * lid);
    atom_add(out + 3, (ulong)lid << 33);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 47)
        out[4 + get_group_id(0)] = total + get_num_groups(0) + get_work_dim();
}
