/* BOOLs are packed, bytes follow each other, and all else starts at an even byte. */
#include "sema/s7_layout.h"

#include "sema/checker.h"

enum { BYTE = 8, WORD = 16 };

static uint64_t round_up(uint64_t bits, uint64_t unit)
{
    return (bits + unit - 1) / unit * unit;
}

uint64_t s7_align(uint64_t position, const struct type *type)
{
    if (type->kind == TYPE_BOOL)
        return position;
    return round_up(position, type_is_scalar(type) && type->size == 1 ? BYTE : WORD);
}

/* The room that it takes before the next element or member. */
uint64_t s7_stride(const struct type *element)
{
    uint64_t size = s7_size(element);
    return type_is_scalar(element) ? size : round_up(size, WORD);
}

static uint64_t record_size(const struct record *record)
{
    uint64_t end = 0;
    uint64_t next = 0;
    for (uint32_t i = 0; i < record_variable_count(record); i++) {
        const struct type *type = record_variable(record, i)->type;
        uint64_t size = s7_size(type);
        if (size == 0)
            return 0;
        end = s7_align(next, type) + size;
        next = type_is_scalar(type) ? end : round_up(end, WORD);
    }
    return end;
}

uint64_t s7_size(const struct type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return type->is_bit ? 0 : 1;
    case TYPE_STRING:
        return (uint64_t)(type->count + 2) * scalar_size(type->scalar) * BYTE;
    case TYPE_ARRAY:
        return type->is_open ? 0 : type_element_count(type) * s7_stride(type->element);
    case TYPE_RECORD:
        return type->record->pou || type->record->overlaps || type_is_generic(type)
                   ? 0
                   : record_size(type->record);
    case TYPE_TIME:
        return type->time_type == TIME_TYPE_CODESYS_DT ? 0 : (uint64_t)type->size * BYTE;
    default:
        return type->kind >= TYPE_BITS && type->kind <= TYPE_ENUM ? (uint64_t)type->size * BYTE : 0;
    }
}
