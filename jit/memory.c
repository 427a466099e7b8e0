/* Reading and writing the image, in forms that let GCC tell which accesses cannot overlap: constant
 * offsets from one pointer, and elements of arrays of known length.
 *
 * A base is widened with its sign before constants are added to it in 64 bits. For an address in
 * an image below 2 GiB that gives the same as the IR's U32 sum, even if that sum wrapped. */
#include "arithmetic.h"
#include "translate.h"

void memory_begin(struct translator *t)
{
    for (enum scalar_type type = SCALAR_S8; type < SCALAR_TYPE_COUNT; type++)
        t->unaligned[type] = gcc_jit_type_get_aligned(t->e.types[type], 1);
}

gcc_jit_rvalue *memory_advance(struct translator *t, gcc_jit_rvalue *pointer, struct value bytes)
{
    if (bytes.is_constant && bytes.bits == 0)
        return pointer;
    gcc_jit_rvalue *count = emit_cast(&t->e, SCALAR_U64, bytes).tree;
    return gcc_jit_lvalue_get_address(
        gcc_jit_context_new_array_access(t->e.gcc, NULL, pointer, count), NULL);
}

gcc_jit_rvalue *memory_pointer(struct translator *t, struct address address)
{
    return memory_advance(t, address.pointer, emit_constant(&t->e, SCALAR_U64, address.offset));
}

gcc_jit_lvalue *memory_object(struct translator *t, struct address address, gcc_jit_type *type)
{
    gcc_jit_rvalue *pointer = gcc_jit_context_new_cast(t->e.gcc, NULL, memory_pointer(t, address),
                                                       gcc_jit_type_get_pointer(type));
    return gcc_jit_rvalue_dereference(pointer, NULL);
}

struct variable memory_variable(struct translator *t, struct address address, enum scalar_type type)
{
    return (struct variable){memory_object(t, address, t->unaligned[type]), type};
}

static struct address register_address(struct translator *t, uint32_t reg)
{
    const struct binding *binding = register_binding(t, reg);
    if (binding->value.is_constant)
        return (struct address){t->image, binding->value.bits};
    if (binding->address.pointer)
        return binding->address;
    return (struct address){
        memory_advance(t, t->image, emit_cast(&t->e, SCALAR_S32, binding->value)), 0};
}

/* For a constant, or a register plus constants. Otherwise the pointer is NULL. */
struct address memory_address_of(struct translator *t, ir_ref value)
{
    const struct ir_expr *expr = expr_at(t, value);
    if (expr->type != SCALAR_U32)
        return (struct address){0};
    if (expr->op == IR_CONST)
        return (struct address){t->image, expr->bits};
    if (expr->op == IR_REGISTER)
        return register_address(t, expr->reg);
    if (expr->op != OP_ADD || expr_at(t, expr->operands[1])->op != IR_CONST)
        return (struct address){0};
    struct address address = memory_address_of(t, expr->operands[0]);
    address.offset += expr_at(t, expr->operands[1])->bits;
    return address.offset <= INT32_MAX ? address : (struct address){0};
}

/* Leaves out the index. */
static struct address place_start(struct translator *t, struct ir_place place)
{
    struct address address = {t->image, 0};
    if (place.base != IR_NONE)
        address = register_address(t, expr_at(t, place.base)->reg);
    address.offset += place.offset;
    return address;
}

struct address memory_place_address(struct translator *t, struct ir_place place)
{
    struct address address = place_start(t, place);
    if (place.index != IR_NONE)
        address.pointer = memory_advance(t, address.pointer, translate_expression(t, place.index));
    return address;
}

uint32_t memory_zero_bits(struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = expr_at(t, ref);
    if (expr->type != SCALAR_U32)
        return 0;
    if (expr->op == IR_CONST)
        return expr->bits == 0 ? 32 : (uint32_t)__builtin_ctzll(expr->bits);
    if (expr->op == IR_REGISTER)
        return register_binding(t, expr->reg)->zero_bits;
    if (expr->op == OP_MUL)
        return memory_zero_bits(t, expr->operands[1]);
    if (expr->op != OP_ADD)
        return 0;
    uint32_t left = memory_zero_bits(t, expr->operands[0]);
    uint32_t right = memory_zero_bits(t, expr->operands[1]);
    return left < right ? left : right;
}

/* ref >> bits, which are all 0, but for the top `bits` of the result. Dividing the constants in it
 * keeps the index a linear function that GCC can follow round a loop. */
static struct value divide_exactly(struct translator *t, ir_ref ref, uint32_t bits)
{
    const struct ir_expr *expr = expr_at(t, ref);
    if (bits == 0 || (expr->op != OP_ADD && expr->op != OP_MUL))
        return emit_binary_const(&t->e, GCC_JIT_BINARY_OP_RSHIFT, translate_expression(t, ref),
                                 bits);
    struct value left = expr->op == OP_ADD ? divide_exactly(t, expr->operands[0], bits)
                                           : translate_expression(t, expr->operands[0]);
    return emit_binary(&t->e, expr->op == OP_ADD ? GCC_JIT_BINARY_OP_PLUS : GCC_JIT_BINARY_OP_MULT,
                       left, divide_exactly(t, expr->operands[1], bits));
}

struct array_type {
    gcc_jit_type *holder;
    gcc_jit_field *items;
};

/* GCC trusts an array's length only if something follows it in a structure. */
static const struct array_type *array_type(struct translator *t, enum scalar_type element,
                                           uint32_t length)
{
    const char *name = arena_printf(t->arena, "%s_%u", scalar_type_name(element), length);
    struct array_type *array = name_map_get(&t->array_types, name_of(name));
    if (array)
        return array;
    gcc_jit_context *gcc = t->e.gcc;
    gcc_jit_type *items =
        gcc_jit_context_new_array_type(gcc, NULL, t->unaligned[element], (int)length);
    gcc_jit_field *fields[] = {gcc_jit_context_new_field(gcc, NULL, items, "items"),
                               gcc_jit_context_new_field(gcc, NULL, t->e.types[SCALAR_U8], "end")};
    array = ARENA_NEW(t->arena, struct array_type);
    array->items = fields[0];
    array->holder =
        gcc_jit_struct_as_type(gcc_jit_context_new_struct_type(gcc, NULL, name, 2, fields));
    name_map_add(t->arena, &t->array_types, name_of(name), array);
    return array;
}

struct variable memory_place(struct translator *t, struct ir_place place, enum scalar_type type)
{
    const struct variable *held = loop_held(t, place, type);
    if (held)
        return *held;
    uint32_t bits = (uint32_t)__builtin_ctz(scalar_size(type));
    uint32_t length = place.extent <= INT32_MAX ? place.extent >> bits : 0;
    if (place.index == IR_NONE || length == 0 || memory_zero_bits(t, place.index) < bits)
        return memory_variable(t, memory_place_address(t, place), type);

    const struct array_type *array = array_type(t, type, length);
    struct value index =
        emit_binary_const(&t->e, GCC_JIT_BINARY_OP_BITWISE_AND,
                          divide_exactly(t, place.index, bits), UINT32_MAX >> bits);
    gcc_jit_lvalue *items = gcc_jit_lvalue_access_field(
        memory_object(t, place_start(t, place), array->holder), NULL, array->items);
    return (struct variable){gcc_jit_context_new_array_access(
                                 t->e.gcc, NULL, gcc_jit_lvalue_as_rvalue(items), index.tree),
                             type};
}

/* The type that a value is read and written as. */
enum scalar_type memory_type(enum scalar_type type)
{
    return type == SCALAR_BOOL ? SCALAR_U8 : type;
}

/* libgccjit tells a type from its unaligned form. */
struct value memory_value(struct translator *t, struct variable place)
{
    struct value x = emit_read(place);
    x.tree = gcc_jit_context_new_cast(t->e.gcc, NULL, x.tree, t->e.types[x.type]);
    return x;
}

struct value memory_read(struct translator *t, const struct ir_expr *load)
{
    struct value x = memory_value(t, memory_place(t, load->place, memory_type(load->type)));
    if (load->type != SCALAR_BOOL)
        return x;
    return emit_compare_const(&t->e, GCC_JIT_COMPARISON_NE, x, 0);
}

void memory_write(struct translator *t, const struct ir_stmt *stmt)
{
    struct value x = translate_expression(t, stmt->b);
    if (x.type == SCALAR_BOOL)
        x = emit_cast(&t->e, SCALAR_U8, x);
    else if (scalar_is_float(x.type) && t->module->canonical_stores)
        x = arithmetic_canonical(&t->e, x);
    emit_assign(&t->e, memory_place(t, expr_at(t, stmt->a)->place, x.type), x);
}
