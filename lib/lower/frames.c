/* A function's frame: room for its locals and temporaries, at fixed addresses or on the stack. */
#include "lower/lowering.h"

enum { FRAME_ALIGNMENT = 8 };

struct ir_place frame_storage(struct lowering *l, uint32_t size, bool on_stack)
{
    struct frame *frame = &l->frame;
    if (!on_stack)
        return absolute(allocate(l, size, FRAME_ALIGNMENT));
    struct ir_place at = {frame->base, (uint32_t)frame->size, IR_NONE, 0};
    frame->size += ((uint64_t)size + FRAME_ALIGNMENT - 1) / FRAME_ALIGNMENT * FRAME_ALIGNMENT;
    /* Such a frame faults on entry; its offsets need only stay harmless. */
    if (frame->size > MAX_IMAGE_SIZE)
        frame->size = MAX_IMAGE_SIZE;
    return at;
}

/* It lasts until the next statement begins. */
struct place new_temporary(struct lowering *l, const struct type *type, uint32_t size, bool exposed)
{
    struct frame *frame = &l->frame;
    bool on_stack = frame->base != IR_NONE && (exposed || frame->is_recursive);
    for (uint32_t i = 0; i < frame->temporaries.count; i++) {
        struct temporary *spare = &frame->temporaries.items[i];
        if (!spare->in_use && spare->size >= size && spare->on_stack == on_stack) {
            spare->in_use = true;
            return memory_place(type, spare->at);
        }
    }
    struct ir_place at = frame_storage(l, size, on_stack);
    VEC_PUSH(l->scratch, &frame->temporaries, {at, size, on_stack, true});
    return memory_place(type, at);
}

void release_temporaries(struct lowering *l)
{
    for (uint32_t i = 0; i < l->frame.temporaries.count; i++)
        l->frame.temporaries.items[i].in_use = false;
}

static ir_ref stack_cell(struct lowering *l, uint32_t address)
{
    return ir_load(&l->b, SCALAR_U32, absolute(address));
}

void push_frame(struct lowering *l, const struct pou *pou)
{
    struct ir_builder *b = &l->b;
    ir_ref size = l->frame.size_constant = u32(l, FRAME_ALIGNMENT);
    l->frame.base = ir_freeze(b, stack_cell(l, l->stack_pointer));
    ir_ref top = ir_freeze(b, ir_binary(b, OP_ADD, l->frame.base, size));
    ir_ref fits = ir_binary_const(b, OP_LE, top, l->stack_end);
    if (pou->is_recursive) {
        ir_ref depth = ir_binary_const(b, OP_ADD, stack_cell(l, l->recursion_depth), 1);
        ir_store(b, absolute(l->recursion_depth), depth);
        fits = ir_binary(
            b, OP_AND, fits,
            ir_binary_const(b, OP_LE, stack_cell(l, l->recursion_depth), MAX_RECURSION_DEPTH));
    }
    emit_check(l, fits, add_site(l, SITE_STACK, pou->symbol.span), IR_NONE);
    ir_store(b, absolute(l->stack_pointer), top);
}

void pop_frame(struct lowering *l, const struct pou *pou)
{
    struct ir_builder *b = &l->b;
    b->module->exprs.items[l->frame.size_constant].bits = l->frame.size;
    ir_store(b, absolute(l->stack_pointer), l->frame.base);
    if (pou->is_recursive) {
        ir_store(b, absolute(l->recursion_depth),
                 ir_binary_const(b, OP_SUB, stack_cell(l, l->recursion_depth), 1));
        charge_pass(l, 0, IR_NONE, pou->symbol.span);
    }
}
