/* Running code: the handlers of instructions.def, threaded together by computed gotos. */
#include <math.h>

#include "interp/code.h"
#include "ir/routines.h"

/* Each handler must keep its own jumps to be predicted well. Reading two slots as a vector stalls
 * on the stores that set them. Tracking variables through hundreds of handlers would triple the
 * time to compile. */
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-tree-slp-vectorize", "no-var-tracking")
#elif __has_feature(address_sanitizer)
/* Clang does not get through the instrumented handlers in five minutes. */
#pragma clang optimize off
#endif

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define INLINE static inline __attribute__((always_inline))

/* For each type T there is a C type as_T, with get_T and put_T at any alignment. */
#define DEFINE_TYPE(T, c_type)                                        \
    typedef __typeof__(c_type) as_##T, as_SCALAR_##T;                 \
    typedef as_##T __attribute__((may_alias, aligned(1))) stored_##T; \
    INLINE as_##T get_##T(const uint8_t *from)                        \
    {                                                                 \
        return *(const stored_##T *)from;                             \
    }
#define DEFINE_INTEGER(T, c_type)                  \
    DEFINE_TYPE(T, c_type)                         \
    INLINE void put_##T(uint8_t *to, as_##T value) \
    {                                              \
        *(stored_##T *)to = value;                 \
    }

/* The volatile store keeps the test a branch. A conditional move would delay every result. */
#define DEFINE_REAL(T, c_type, Bits)                        \
    DEFINE_TYPE(T, c_type)                                  \
    INLINE void put_##T(uint8_t *to, as_##T value)          \
    {                                                       \
        *(stored_##T *)to = value;                          \
        if (UNLIKELY(isnan(value)))                         \
            *(volatile stored_##Bits *)to = SCALAR_NAN_##T; \
    }

DEFINE_INTEGER(S8, int8_t)
DEFINE_INTEGER(U8, uint8_t)
DEFINE_INTEGER(S16, int16_t)
DEFINE_INTEGER(U16, uint16_t)
DEFINE_INTEGER(S32, int32_t)
DEFINE_INTEGER(U32, uint32_t)
DEFINE_INTEGER(S64, int64_t)
DEFINE_INTEGER(U64, uint64_t)
DEFINE_REAL(F32, float, U32)
DEFINE_REAL(F64, double, U64)

typedef bool as_BOOL;
typedef void as_VOID;

INLINE bool get_BOOL(const uint8_t *from)
{
    return *from != 0;
}

/* Without volatile, GCC stores first and then masks the byte in memory. */
INLINE void put_BOOL(volatile uint8_t *to, bool value)
{
    *to = value;
}

/* Slots are integers, since one may point anywhere until a check has passed. */
INLINE uint8_t *locate(const uintptr_t *slots, operand place)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (uint8_t *)(slots[place % SLOT_COUNT] + place / SLOT_COUNT);
}

static void apply(uint8_t *to, const uint8_t *a, const uint8_t *b, enum scalar_op op,
                  enum scalar_type type)
{
    scalar_store(type, to,
                 scalar_apply(op, type, type, scalar_load(type, a), scalar_load(type, b), 0));
}

/* The first activation is that of the entry point, which has no site. */
static void record_fault(struct machine_fault *fault, const uint8_t *value, const word *instruction,
                         const struct activation *first, const struct activation *top)
{
    fault->value = scalar_load(instruction[2], value);
    for (fault->depth = 0; fault->depth < instruction[3]; fault->depth++)
        fault->sites[fault->depth] = instruction[4 + fault->depth];
    while (--top > first && fault->depth < COUNT_OF(fault->sites))
        fault->sites[fault->depth++] = top->resume[-1];
}

#define BITS(T) (8 * (uint32_t)sizeof(as_##T))
#define AT(position) locate(slots, ip[position])
#define ADDRESS(position) (uint32_t)((uintptr_t)AT(position) - slots[SLOT_IMAGE])
#define GET(T, position) get_##T(AT(position))
#define PUT(T, value) put_##T(AT(1), (as_##T)(value))

/* Moves are a third of what runs. A processor can predict far more conditional jumps than indirect
 * ones, so in a large program it pays to find them by comparing. */
enum { MOVES_U32 = 1, MOVES_BOOL = 2 };
#define FIRST_WORD(name, code, T)                                     \
    ((int)(code) == CODE_MOVE && SCALAR_##T == SCALAR_U32 ? MOVES_U32 \
     : (int)(code) == CODE_MOVE && SCALAR_##T == SCALAR_BOOL          \
         ? MOVES_BOOL                                                 \
         : (int32_t)(&&do_##name - &&begin_scan))

#define NEXT(words)                               \
    do {                                          \
        ip += (words);                            \
        ptrdiff_t handler = *(const int32_t *)ip; \
        if (handler == MOVES_U32)                 \
            goto do_CODE_MOVE_U32;                \
        if (handler == MOVES_BOOL)                \
            goto do_CODE_MOVE_BOOL;               \
        goto *(origin + handler);                 \
    } while (0)
#define JUMP(position) NEXT((ptrdiff_t)(position) + (int32_t)ip[position])
#define BRANCH(condition, words) \
    if (condition)               \
        JUMP(1);                 \
    NEXT(words)

/* Calls a routine by the types in its row. */
#define ARGUMENT_SCALAR_U32(position) GET(U32, position)
#define ARGUMENT_SCALAR_S32(position) GET(S32, position)
#define ARGUMENT_SCALAR_U64(position) GET(U64, position)
#define ARGUMENT_SCALAR_S64(position) GET(S64, position)
#define ARGUMENT_SCALAR_F32(position) GET(F32, position)
#define ARGUMENT_SCALAR_F64(position) GET(F64, position)
#define ARGUMENTS_1(a) ADDRESS(2)
#define ARGUMENTS_2(a, b) ARGUMENTS_1(a), ARGUMENT_##b(3)
#define ARGUMENTS_3(a, b, c) ARGUMENTS_2(a, b), ARGUMENT_##c(4)
#define ARGUMENTS_4(a, b, c, d) ARGUMENTS_3(a, b, c), ARGUMENT_##d(5)
#define TYPES_1(a) as_##a
#define TYPES_2(a, b) TYPES_1(a), as_##b
#define TYPES_3(a, b, c) TYPES_2(a, b), as_##c
#define TYPES_4(a, b, c, d) TYPES_3(a, b, c), as_##d
#define FIFTH(a, b, c, d, e, ...) e
#define BY_COUNT(name, ...) FIFTH(__VA_ARGS__, name##4, name##3, name##2, name##1, )(__VA_ARGS__)
#define put_VOID(to, value) (value)
#define CALL_ROUTINE(routine, T, ...)                                                        \
    typedef as_##T (*signature)(struct machine *, BY_COUNT(TYPES_, __VA_ARGS__));            \
    PUT(T, ((signature)routine_table[routine])(machine, BY_COUNT(ARGUMENTS_, __VA_ARGS__))); \
    NEXT(2 + FIFTH(__VA_ARGS__, 4, 3, 2, 1, ))

/* Labels can be named only in their own function, so it also tells where its handlers are. */
static bool run(const struct handlers **handlers, struct interp *interp, struct machine *machine,
                uint32_t entry, uint64_t scans, uint64_t step)
{
    static const struct handlers table = {{
#define HANDLER(name, code, T, ...) [code][SCALAR_##T] = FIRST_WORD(name, code, T),
#include "interp/instructions.def"
    }};
    if (handlers) {
        *handlers = &table;
        return true;
    }

    const char *origin = &&begin_scan;
    const int64_t grace = machine->budget / 16;
    uintptr_t slots[SLOT_COUNT];
    slots[SLOT_IMAGE] = slots[SLOT_SELF] = (uintptr_t)machine->image;
    slots[SLOT_FRAME] = (uintptr_t)interp->frames;
    slots[SLOT_CONSTANTS] = (uintptr_t)interp->constants.items;

begin_scan:
    interp->constants.items[0] = (uint64_t)machine->now;
    int64_t fuel = machine->budget;
    struct activation *top = interp->activations;
    const word *ip = interp->code.items;
    NEXT(entry);

#define HANDLER(name, code, T, ...) \
    do_##name:                      \
    {                               \
        __VA_ARGS__;                \
    }
#include "interp/instructions.def"
}

const struct handlers *interp_handlers(void)
{
    const struct handlers *handlers = NULL;
    run(&handlers, NULL, NULL, 0, 0, 0);
    return handlers;
}

bool interp_execute(struct interp *interp, struct machine *machine, uint32_t entry, uint64_t scans,
                    uint64_t step)
{
    return run(NULL, interp, machine, entry, scans, step);
}
