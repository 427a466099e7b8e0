/* Initial values. A value is built in layers: its type's members' values, then each alias's, then
 * the declaration's. Constant layers are written into the image; computed ones become code. */
#include "lower/lowering.h"

static struct record_notes *examine_record(struct lowering *l, const struct record *record);

struct traits {
    bool has_defaults, has_computed;
};

static void add_traits(struct traits *traits, const struct initial *initial)
{
    traits->has_defaults |= initial != NULL;
    traits->has_computed |= initial && initial->is_computed;
}

static bool is_stored_field(const struct variable *variable)
{
    return variable->storage == STORAGE_FIELD && !variable->by_reference;
}

static struct traits traits_of(struct lowering *l, const struct type *type)
{
    struct traits traits = {0};
    if (type->parent) {
        traits = traits_of(l, type->parent);
    } else if (type->kind == TYPE_ARRAY) {
        traits = traits_of(l, type->element);
    } else if (type->kind == TYPE_RECORD) {
        const struct record_notes *notes = examine_record(l, type->record);
        traits = (struct traits){notes->has_defaults, type->record->has_computed};
    } else {
        traits.has_defaults = sema_zero_value(l->sema, type) != 0;
    }
    add_traits(&traits, sema_type_initial(l->sema, type));
    return traits;
}

static struct record_notes *examine_record(struct lowering *l, const struct record *record)
{
    struct record_notes *notes = &l->records[record->id];
    if (notes->is_examined)
        return notes;
    notes->is_examined = true;
    notes->has_defaults = record->has_tag;
    for (uint32_t i = 0; i <= record->variables.count; i++) {
        const struct variable *field =
            i < record->variables.count ? record->variables.items[i] : NULL;
        if (field ? !is_stored_field(field) : !record->base)
            continue;
        struct traits traits = traits_of(l, field ? field->type : record->base->type);
        add_traits(&traits, field ? field->initial : NULL);
        notes->has_defaults |= traits.has_defaults;
    }
    return notes;
}

bool has_computed_value(struct lowering *l, const struct type *type, const struct initial *initial)
{
    return (initial && initial->is_computed) || traits_of(l, type).has_computed;
}

static void write_value(uint8_t *bytes, const struct type *type, const struct expr *value)
{
    if (value->kind == EXPR_CONSTANT) {
        scalar_store(type->scalar, bytes, value->bits);
    } else if (value->kind == EXPR_TEXT) {
        uint32_t length = value->type->count < type->count ? value->type->count : type->count;
        memset(bytes, 0, type->size);
        memcpy(bytes, value->text, (size_t)length * type->align);
    }
}

static void write_defaults(struct lowering *l, uint8_t *bytes, const struct type *type);

static void write_layer(struct lowering *l, uint8_t *bytes, const struct type *type,
                        const struct initial *initial);

static void write_field(struct lowering *l, uint8_t *record, const struct variable *field,
                        const struct initial *initial)
{
    uint8_t *bytes = record + field->offset;
    uint8_t bit = (*bytes & field->bit_mask) != 0;
    write_layer(l, field->bit_mask ? &bit : bytes, field->type, initial);
    *bytes = (uint8_t)((*bytes & ~field->bit_mask) | (bit ? field->bit_mask : 0));
}

static void write_elements(struct lowering *l, uint8_t *bytes, const struct type *array)
{
    uint32_t stride = array->element->size;
    if (!traits_of(l, array->element).has_defaults)
        return;
    write_defaults(l, bytes, array->element);
    for (uint32_t offset = stride; offset < array->size; offset += stride)
        memcpy(bytes + offset, bytes, stride);
}

static void write_layer(struct lowering *l, uint8_t *bytes, const struct type *type,
                        const struct initial *initial)
{
    /* What follows a constructor is left to code, so that the constructor does not see it. */
    if (initial && initial->before)
        return;
    if (initial && initial->replaces) {
        memset(bytes, 0, type->size);
        write_elements(l, bytes, type);
    }
    if (initial && initial->value)
        write_value(bytes, type, initial->value);
    for (uint32_t i = 0; initial && i < initial->parts.count; i++) {
        const struct initial_part *part = &initial->parts.items[i];
        if (part->field)
            write_field(l, bytes, part->field, part->initial);
        else if (part->count == 0)
            write_layer(l, bytes, type, part->initial);
        for (size_t j = part->first; j < (size_t)part->first + part->count; j++)
            write_layer(l, bytes + j * type->element->size, type->element, part->initial);
    }
}

static void write_defaults(struct lowering *l, uint8_t *bytes, const struct type *type)
{
    if (!traits_of(l, type).has_defaults)
        return;
    if (type->parent) {
        write_defaults(l, bytes, type->parent);
    } else if (type->kind == TYPE_ARRAY) {
        write_elements(l, bytes, type);
    } else if (type->kind == TYPE_RECORD) {
        const struct record *record = type->record;
        if (record->base)
            write_defaults(l, bytes, record->base->type);
        for (uint32_t i = 0; i < record->variables.count; i++) {
            const struct variable *field = record->variables.items[i];
            if (is_stored_field(field)) {
                if (!field->bit_mask)
                    write_defaults(l, bytes + field->offset, field->type);
                write_field(l, bytes, field, field->initial);
            }
        }
        if (record->has_tag)
            scalar_store(SCALAR_U32, bytes, tag_of(record));
    } else if (type_is_scalar(type)) {
        scalar_store(type->scalar, bytes, sema_zero_value(l->sema, type));
    }
    write_layer(l, bytes, type, sema_type_initial(l->sema, type));
}

void fill_image(struct lowering *l, uint8_t *image)
{
    for (uint32_t i = 0; i < l->fillings.count; i++) {
        const struct filling *filling = &l->fillings.items[i];
        uint8_t bit = 0;
        uint8_t *bytes = filling->bit_mask ? &bit : image + filling->address;
        if (filling->bytes)
            memcpy(bytes, filling->bytes, filling->size);
        if (filling->with_defaults)
            write_defaults(l, bytes, filling->type);
        write_layer(l, bytes, filling->type, filling->initial);
        if (bit)
            image[filling->address] |= filling->bit_mask;
    }
}

/* A loop over `count` elements from `first`, whose body goes between open and close. */
struct element_loop {
    struct place element;
    uint32_t position, top, end;
};

static struct element_loop open_elements(struct lowering *l, struct place array, uint32_t first,
                                         uint32_t count)
{
    struct ir_builder *b = &l->b;
    uint32_t stride = array.type->element->size;
    struct element_loop loop = {.element = array, .end = count * stride};
    loop.element.type = array.type->element;
    loop.element.at = advance(l, array.at, u32(l, (uint64_t)first * stride));
    if (count == 1)
        return loop;
    loop.position = ir_new_register(b, SCALAR_U32);
    loop.top = ir_new_label(b);
    ir_set(b, loop.position, u32(l, 0));
    ir_label(b, loop.top);
    loop.element.at = advance(l, loop.element.at, ir_register(b, loop.position));
    return loop;
}

static void close_elements(struct lowering *l, const struct element_loop *loop)
{
    struct ir_builder *b = &l->b;
    uint32_t stride = loop->element.type->size;
    if (loop->end == stride)
        return;
    ir_ref position = ir_register(b, loop->position);
    ir_set(b, loop->position, ir_binary_const(b, OP_ADD, position, stride));
    ir_branch(b, loop->top, ir_binary_const(b, OP_LT, position, loop->end), true);
    charge_bytes(l, loop->end);
}

/* Constants are stored again only where code for an earlier layer may have covered them. */
void emit_initial(struct lowering *l, struct place place, const struct initial *initial,
                  bool constants_too)
{
    if (!initial || !(initial->is_computed || constants_too))
        return;
    emit_initial(l, place, initial->before, true);
    constants_too |= initial->before != NULL;
    if (initial->action) {
        struct place outer = l->frame.subject;
        l->frame.subject = place;
        lower_effects(l, initial->action);
        l->frame.subject = outer;
    }
    /* Instances have been constructed by now, and must not be made again. */
    if (initial->replaces && constants_too && !place.type->holds_instance) {
        struct element_loop loop =
            open_elements(l, place, 0, (uint32_t)type_element_count(place.type));
        initialise(l, loop.element, NULL);
        close_elements(l, &loop);
    }
    if (initial->value)
        lower_into(l, place, initial->value);
    for (uint32_t i = 0; i < initial->parts.count; i++) {
        const struct initial_part *part = &initial->parts.items[i];
        if (part->field) {
            emit_initial(l, field_place(place, part->field), part->initial, constants_too);
        } else if (part->count == 0) {
            emit_initial(l, place, part->initial, constants_too);
        } else if (part->initial->is_computed || constants_too) {
            struct element_loop loop = open_elements(l, place, part->first, part->count);
            emit_initial(l, loop.element, part->initial, constants_too);
            close_elements(l, &loop);
        }
    }
    emit_initial(l, place, initial->after, true);
}

/* Returns whether the type has anything to compute. */
static bool emit_defaults(struct lowering *l, struct place place)
{
    const struct type *type = place.type;
    if (!traits_of(l, type).has_computed)
        return false;
    bool covered = false;
    if (type->parent) {
        struct place as_parent = place;
        as_parent.type = type->parent;
        covered = emit_defaults(l, as_parent);
    } else if (type->kind == TYPE_ARRAY) {
        struct element_loop loop = open_elements(l, place, 0, (uint32_t)type_element_count(type));
        covered = emit_defaults(l, loop.element);
        close_elements(l, &loop);
    } else if (type->kind == TYPE_RECORD && type->record->has_computed) {
        ir_ref address = ir_address(&l->b, place.at);
        const struct unit *unit = &l->units[type->record->initialiser->id];
        l->frame.cost += unit->cost;
        ir_call(&l->b, unit->function, &address,
                add_site(l, SITE_CALL, (st_span){.file = SOURCE_BUILT_IN}));
        covered = true;
    }
    emit_initial(l, place, sema_type_initial(l->sema, type), covered);
    return true;
}

/* For a place that already holds the constant part of its value. */
void initialise_computed(struct lowering *l, struct place place, const struct initial *initial)
{
    emit_initial(l, place, initial, emit_defaults(l, place));
}

/* The body of a record's initialiser. */
void initialise_fields(struct lowering *l, const struct record *record)
{
    struct place self = memory_place(record->type, ir_place_at(&l->b, l->frame.self));
    if (record->base)
        emit_defaults(l, memory_place(record->base->type, self.at));
    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *field = record->variables.items[i];
        release_temporaries(l);
        if (is_stored_field(field))
            initialise_computed(l, field_place(self, field), field->initial);
    }
}

void initialise(struct lowering *l, struct place place, const struct initial *initial)
{
    const struct type *type = place.type;
    if (type_is_scalar(type)) {
        uint8_t bytes[sizeof(uint64_t)] = {0};
        write_defaults(l, bytes, type);
        write_layer(l, bytes, type, initial);
        store(l, place, ir_const(&l->b, type->scalar, scalar_load(type->scalar, bytes)));
    } else if (initial || traits_of(l, type).has_defaults) {
        copy(l, place, memory_place(type, absolute(constant_template(l, type, initial))));
    } else {
        clear_place(l, place);
    }
    initialise_computed(l, place, initial);
}
