/* Copying and clearing blocks of the image. Short ones take a few loads and stores, and no call. */
#include "translate.h"

enum {
    WIDE_CHUNK = 16,
    LONGEST_USUAL_SIZE = 32,
    LONGEST_INLINE_COPY = 96,
    LONGEST_INLINE_CLEAR = 256
};

void blocks_begin(struct translator *t)
{
    t->wide_chunk = gcc_jit_type_get_vector(t->e.types[SCALAR_U32], WIDE_CHUNK / sizeof(uint32_t));
}

/* Fixes where a block is, since writing it may change what its index reads. */
struct address blocks_address(struct translator *t, ir_ref load)
{
    struct ir_place place = expr_at(t, load)->place;
    struct address address = memory_place_address(t, place);
    if (place.index != IR_NONE) {
        gcc_jit_lvalue *kept = emit_local_of(&t->e, t->e.bytes);
        gcc_jit_block_add_assignment(t->e.block, NULL, kept, address.pointer);
        address.pointer = gcc_jit_lvalue_as_rvalue(kept);
    }
    return address;
}

static uint32_t chunk_size(uint32_t left)
{
    return left >= WIDE_CHUNK ? WIDE_CHUNK : 1U << (31 - __builtin_clz(left));
}

static gcc_jit_type *chunk_type(const struct translator *t, uint32_t size)
{
    return size == WIDE_CHUNK ? t->wide_chunk : t->e.types[scalar_integer_type(size, false)];
}

static gcc_jit_lvalue *chunk_at(struct translator *t, struct address address, uint32_t size)
{
    return memory_object(t, address, gcc_jit_type_get_aligned(chunk_type(t, size), 1));
}

/* All is read before any is written, since the two may overlap. */
static void copy_in_chunks(struct translator *t, struct address to, struct address from,
                           uint32_t size)
{
    if (size == 0)
        return;
    uint32_t step = chunk_size(size);
    gcc_jit_lvalue *chunk = emit_local_of(&t->e, chunk_type(t, step));
    gcc_jit_block_add_assignment(t->e.block, NULL, chunk,
                                 gcc_jit_lvalue_as_rvalue(chunk_at(t, from, step)));
    copy_in_chunks(t, (struct address){to.pointer, to.offset + step},
                   (struct address){from.pointer, from.offset + step}, size - step);
    gcc_jit_block_add_assignment(t->e.block, NULL, chunk_at(t, to, step),
                                 gcc_jit_lvalue_as_rvalue(chunk));
}

/* A short constant that is cut down to what there is room for is seldom cut. */
uint32_t blocks_usual_size(struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = expr_at(t, ref);
    if (expr->op == IR_CONST)
        return expr->bits <= LONGEST_USUAL_SIZE ? (uint32_t)expr->bits : 0;
    if (expr->op == IR_REGISTER)
        return register_binding(t, expr->reg)->usual_size;
    return expr->op == OP_MIN ? blocks_usual_size(t, expr->operands[0]) : 0;
}

void blocks_copy(struct translator *t, const struct ir_stmt *stmt)
{
    struct emitter *e = &t->e;
    struct address to = blocks_address(t, stmt->a);
    struct address from = blocks_address(t, stmt->b);
    struct value size = translate_expression(t, stmt->c);
    if (size.is_constant && size.bits <= LONGEST_INLINE_COPY) {
        copy_in_chunks(t, to, from, (uint32_t)size.bits);
        return;
    }
    gcc_jit_block *after = emit_new_block(e);
    uint32_t usual = blocks_usual_size(t, stmt->c);
    if (usual > 0) {
        gcc_jit_block *other = emit_new_block(e);
        emit_branch(e, other, emit_compare_const(e, GCC_JIT_COMPARISON_NE, size, usual), true,
                    UNLIKELY);
        copy_in_chunks(t, to, from, usual);
        emit_jump(e, after);
        emit_enter(e, other);
    }
    gcc_jit_rvalue *arguments[] = {memory_pointer(t, to), memory_pointer(t, from), size.tree};
    emit_builtin(e, "memmove", SCALAR_VOID, arguments, COUNT_OF(arguments));
    emit_enter(e, after);
}

static gcc_jit_rvalue *zero_chunk(struct translator *t, uint32_t size)
{
    if (size < WIDE_CHUNK)
        return gcc_jit_context_zero(t->e.gcc, chunk_type(t, size));
    gcc_jit_rvalue *zero = emit_constant(&t->e, SCALAR_U32, 0).tree;
    gcc_jit_rvalue *lanes[] = {zero, zero, zero, zero};
    return gcc_jit_context_new_rvalue_from_vector(t->e.gcc, NULL, t->wide_chunk, COUNT_OF(lanes),
                                                  lanes);
}

/* For a short block GCC's memset is a string instruction, which is slow to start. */
static void clear_in_chunks(struct translator *t, struct address to, uint32_t size)
{
    while (size > 0) {
        uint32_t step = chunk_size(size);
        gcc_jit_block_add_assignment(t->e.block, NULL, chunk_at(t, to, step), zero_chunk(t, step));
        to.offset += step;
        size -= step;
    }
}

void blocks_clear(struct translator *t, const struct ir_stmt *stmt)
{
    struct address to = blocks_address(t, stmt->a);
    struct value size = translate_expression(t, stmt->b);
    if (size.is_constant && size.bits <= LONGEST_INLINE_CLEAR) {
        clear_in_chunks(t, to, (uint32_t)size.bits);
        return;
    }
    gcc_jit_rvalue *arguments[] = {memory_pointer(t, to), emit_constant(&t->e, SCALAR_S32, 0).tree,
                                   size.tree};
    emit_builtin(&t->e, "memset", SCALAR_VOID, arguments, COUNT_OF(arguments));
}
