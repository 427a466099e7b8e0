/* Values to and from the bytes that they have on an S7: big-endian, with packed BOOLs, and with a
 * string's two lengths before it. Each described type that needs them gets two functions of
 * (value, bytes). An encoder leaves alone the bits that its value has no say in. */
#include "lower/lowering.h"
#include "sema/s7_layout.h"

struct transfer {
    struct place value;
    struct ir_place bytes;
    uint32_t bit;
    bool decodes;
};

static void transfer(struct lowering *l, struct transfer t);

static struct transfer moved(struct lowering *l, struct transfer t, uint64_t bits)
{
    t.bytes = advance(l, t.bytes, u32(l, (t.bit + bits) / 8));
    t.bit = (uint32_t)((t.bit + bits) % 8);
    return t;
}

static ir_ref swapped(struct lowering *l, ir_ref value)
{
    enum scalar_type type = ir_type(&l->b, value);
    return scalar_size(type) == 1 ? value
                                  : ir_op(&l->b, OP_BYTE_SWAP, type, value, IR_NONE, IR_NONE);
}

static void transfer_scalar(struct lowering *l, struct transfer t)
{
    struct place form = memory_place(t.value.type, t.bytes);
    if (t.value.type->kind == TYPE_BOOL) {
        form.container = SCALAR_U8;
        form.shift = t.bit;
    } else {
        form.type = t.value.type = t.value.type->size == 1   ? &type_byte
                                   : t.value.type->size == 2 ? &type_word
                                   : t.value.type->size == 4 ? &type_dword
                                                             : &type_lword;
    }
    store(l, t.decodes ? t.value : form, swapped(l, load(l, t.decodes ? form : t.value)));
}

/* A loop of `count` passes, whose body goes between open and close. */
struct counter {
    uint32_t reg, top, done;
};

static struct counter open_loop(struct lowering *l, ir_ref count)
{
    struct ir_builder *b = &l->b;
    struct counter loop = {ir_new_register(b, SCALAR_U32), ir_new_label(b), ir_new_label(b)};
    ir_set(b, loop.reg, u32(l, 0));
    ir_label(b, loop.top);
    ir_branch(b, loop.done, ir_binary(b, OP_LT, ir_register(b, loop.reg), count), false);
    return loop;
}

static void close_loop(struct lowering *l, struct counter loop)
{
    struct ir_builder *b = &l->b;
    ir_set(b, loop.reg, ir_binary_const(b, OP_ADD, ir_register(b, loop.reg), 1));
    ir_jump(b, loop.top);
    ir_label(b, loop.done);
}

static void transfer_bit(struct lowering *l, struct transfer t, ir_ref number)
{
    struct ir_builder *b = &l->b;
    struct ir_place at = advance(l, t.bytes, ir_binary_const(b, OP_DIV, number, 8));
    ir_ref shift = ir_binary_const(b, OP_REM, number, 8);
    ir_ref mask = ir_convert(b, SCALAR_U8, ir_binary(b, OP_SHL, u32(l, 1), shift));
    ir_ref byte = ir_load(b, SCALAR_U8, at);
    if (t.decodes) {
        store(l, t.value, ir_binary_const(b, OP_NE, ir_binary(b, OP_AND, byte, mask), 0));
        return;
    }
    ir_ref set = ir_binary(b, OP_OR, byte, mask);
    ir_store(
        b, at,
        ir_op(b, OP_SELECT, SCALAR_U8, load(l, t.value), set, ir_binary(b, OP_XOR, set, mask)));
}

static void transfer_elements(struct lowering *l, struct transfer t, const struct type *element,
                              ir_ref count)
{
    struct ir_builder *b = &l->b;
    struct counter loop = open_loop(l, count);
    ir_ref number = ir_register(b, loop.reg);
    t.value.type = element;
    t.value.at = advance(l, t.value.at, ir_binary_const(b, OP_MUL, number, element->size));
    if (element->kind == TYPE_BOOL) {
        transfer_bit(l, t, number);
    } else {
        t.bytes = advance(l, t.bytes, ir_binary_const(b, OP_MUL, number, s7_stride(element) / 8));
        transfer(l, t);
    }
    close_loop(l, loop);
}

/* A program may set the length first and the characters later. Until then they are zeros, which end
 * the value early, so a length that the value agrees with in that way is kept. */
static void transfer_string(struct lowering *l, struct transfer t)
{
    struct ir_builder *b = &l->b;
    const struct type *type = t.value.type;
    bool is_wide = type->scalar == SCALAR_U16;
    uint32_t width = scalar_size(type->scalar);
    struct ir_place length_at = advance(l, t.bytes, u32(l, width));
    struct transfer characters = moved(l, t, 16 * (uint64_t)width);
    ir_ref stated = ir_convert(b, SCALAR_U32, swapped(l, ir_load(b, type->scalar, length_at)));
    ir_ref length = stated = ir_freeze(b, ir_binary_const(b, OP_MIN, stated, type->count));
    if (t.decodes) {
        ir_store(b, advance(l, t.value.at, ir_binary_const(b, OP_MUL, length, width)),
                 ir_const(b, type->scalar, 0));
    } else {
        length = text_at_place(l, t.value).pieces[0].length;
        ir_ref filled = ir_call_routine(b, is_wide ? ROUTINE_WIDE_LENGTH : ROUTINE_TEXT_LENGTH,
                                        (ir_ref[]){ir_address(b, characters.bytes), stated});
        ir_ref kept =
            ir_op(b, OP_SELECT, SCALAR_U32, ir_binary(b, OP_EQ, filled, length), stated, length);
        ir_store(b, t.bytes,
                 swapped(l, ir_const(b, type->scalar, scalar_wrap(type->scalar, type->count))));
        ir_store(b, length_at, swapped(l, ir_convert(b, type->scalar, kept)));
    }
    transfer_elements(l, characters, is_wide ? &type_word : &type_byte, length);
}

static void transfer(struct lowering *l, struct transfer t)
{
    const struct type *type = t.value.type;
    if (type->kind == TYPE_STRING) {
        transfer_string(l, t);
    } else if (type->kind == TYPE_ARRAY) {
        transfer_elements(l, t, type->element, u32(l, type_element_count(type)));
    } else if (type->kind == TYPE_TIME && type->time_type == TIME_TYPE_IEC_DT) {
        (t.decodes ? decode_date : encode_date)(l, t.value, t.bytes);
    } else if (type->kind != TYPE_RECORD) {
        transfer_scalar(l, t);
    }
    uint64_t position = 0;
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i < record_variable_count(type->record);
         i++) {
        const struct variable *field = record_variable(type->record, i);
        position = s7_align(position, field->type);
        struct transfer member = moved(l, t, position);
        member.value = field_place(t.value, field);
        transfer(l, member);
        position += s7_stride(field->type);
    }
}

void declare_codecs(struct lowering *l)
{
    static const uint8_t parameters[] = {SCALAR_U32, SCALAR_U32};
    const struct sema *sema = l->sema;
    l->codecs = ARENA_ARRAY(l->arena, uint32_t, sema->described.count + 1);
    for (uint32_t i = 0; i < sema->described.count; i++) {
        const struct described_type *described = &sema->described.items[i];
        if (!described->is_overlaid && !(described->is_element && sema->serialises))
            continue;
        l->codecs[i + 1] = declare_named(l, "encode", SCALAR_VOID, parameters, 2);
        declare_named(l, "decode", SCALAR_VOID, parameters, 2);
    }
}

void write_codecs(struct lowering *l)
{
    struct ir_builder *b = &l->b;
    for (uint32_t i = 0; i < 2 * l->sema->described.count; i++) {
        if (!l->codecs[i / 2 + 1])
            continue;
        begin_function(l, l->codecs[i / 2 + 1] + i % 2, NULL);
        struct place value =
            memory_place(l->sema->described.items[i / 2].type, ir_place_at(b, ir_register(b, 0)));
        value.may_alias_anything = true;
        transfer(l, (struct transfer){value, ir_place_at(b, ir_register(b, 1)), 0, i % 2});
        ir_emit(b, IR_RETURN, IR_NONE, 0, 0, IR_NONE);
    }
}

static void call_codec(struct lowering *l, uint32_t type, bool decodes, struct place value,
                       struct place bytes)
{
    ir_ref arguments[] = {ir_address(&l->b, value.at), ir_address(&l->b, bytes.at)};
    l->frame.cost += 4 + (uint64_t)l->sema->described.items[type - 1].type->size;
    ir_call(&l->b, l->codecs[type] + decodes, arguments,
            add_site(l, SITE_CALL, (st_span){.file = SOURCE_BUILT_IN}));
}

void refresh_view(struct lowering *l, const struct overlay *overlay)
{
    struct place bytes = variable_place(l, overlay->bytes);
    call_codec(l, overlay->host_type, false, variable_place(l, overlay->host), bytes);
    call_codec(l, overlay->view_type, true, variable_place(l, overlay->view), bytes);
}

/* Writes back the views that may have changed, but for the first `kept`. */
void flush_views(struct lowering *l, uint32_t kept)
{
    while (l->frame.changed_views.count > kept) {
        const struct overlay *overlay =
            l->frame.changed_views.items[--l->frame.changed_views.count];
        struct place bytes = variable_place(l, overlay->bytes);
        call_codec(l, overlay->view_type, false, variable_place(l, overlay->view), bytes);
        call_codec(l, overlay->host_type, true, variable_place(l, overlay->host), bytes);
    }
}

/* A form that no type has does nothing. */
void lower_serialise(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    ir_ref form = ir_freeze(b, lower_value(l, expr->operands[0]));
    struct place addresses[2];
    for (uint32_t i = 0; i < 2; i++)
        addresses[i] =
            pointed_place(l, &type_byte, lower_value(l, expr->operands[i + 1]), expr->span);
    uint64_t before = l->frame.cost;
    for (uint32_t i = 0; i < l->sema->described.count; i++) {
        const struct described_type *described = &l->sema->described.items[i];
        if (!described->is_element)
            continue;
        uint32_t next = ir_new_label(b);
        struct place value = addresses[0];
        struct place bytes = addresses[1];
        ir_branch(b, next, ir_binary_const(b, OP_EQ, form, i + 1), false);
        verify(l, &value, u32(l, described->type->size));
        verify(l, &bytes, u32(l, (s7_size(described->type) + 7) / 8));
        call_codec(l, i + 1, expr->op, value, bytes);
        charge_if_costly(l, before, expr->span);
        l->frame.cost = before;
        ir_label(b, next);
    }
    l->frame.cost += 16;
}
