/* Loading scalars as values, and checking values against a type before they are stored. Nothing is
 * wrapped, cut or clamped to fit; only reals are rounded. */
#include "sim/convert.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/literal.h"
#include "base/text.h"
#include "sim/var.h"
#include "trace/value.h"

enum { UTF8_PER_UNIT = 3, SHOWN_ENUMERATORS = 8 };

st_value_kind convert_kind(const struct shape *shape)
{
    const struct time_type_info *time = &time_types[shape->time_type];
    switch (shape->kind) {
    case SHAPE_BOOL:
        return ST_VALUE_BOOL;
    case SHAPE_INTEGER:
    case SHAPE_POINTER:
        return scalar_is_signed(shape->scalar) ? ST_VALUE_INT : ST_VALUE_UINT;
    case SHAPE_REAL:
        return shape->scalar == SCALAR_F32 ? ST_VALUE_REAL : ST_VALUE_LREAL;
    case SHAPE_TIME:
        return value_time_kind(time->time_class, time->name[0] == 'L');
    case SHAPE_ENUM:
        return ST_VALUE_ENUM;
    case SHAPE_CHAR:
    case SHAPE_STRING:
        return ST_VALUE_TEXT;
    case SHAPE_ARRAY:
    case SHAPE_RECORD:
        break;
    }
    return ST_VALUE_NONE;
}

static const char *enumerator_name(const struct shape *shape, uint64_t bits)
{
    for (uint32_t i = 0; i < shape->count; i++)
        if (shape->enumerators[i].bits == bits)
            return shape->enumerators[i].name.text;
    return NULL;
}

/* Loading */

static size_t wide_to_utf8(char *out, const uint8_t *units, size_t count)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, SPAN = 0x400, FIRST_PAIRED = 0x10000, UNKNOWN = 0xFFFD };
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t character = scalar_load(SCALAR_U16, units + 2 * i);
        uint32_t next = i + 1 < count ? scalar_load(SCALAR_U16, units + 2 * i + 2) : 0;
        if (character - HIGH < SPAN && next - LOW < SPAN) {
            character = FIRST_PAIRED + (character - HIGH) * SPAN + (next - LOW);
            i++;
        } else if (character - HIGH < 2 * SPAN) {
            character = UNKNOWN;
        }
        char encoded[TEXT_MAX_UTF8];
        size_t size = text_encode_utf8(encoded, character);
        memcpy(out + length, encoded, size);
        length += size;
    }
    out[length] = '\0';
    return length;
}

static size_t character_count(const struct shape *shape, const uint8_t *bytes)
{
    if (shape->kind == SHAPE_CHAR)
        return 1;
    if (shape->scalar == SCALAR_U8)
        return strnlen((const char *)bytes, shape->count);
    size_t count = 0;
    while (count < shape->count && scalar_load(SCALAR_U16, bytes + 2 * count) != 0)
        count++;
    return count;
}

static st_status load_text(st_text *out, st_sim *sim, const struct shape *shape,
                           const uint8_t *bytes)
{
    size_t count = character_count(shape, bytes);
    size_t size = UTF8_PER_UNIT * count + 1;
    if (size > sim->text_size) {
        char *grown = realloc(sim->text, size);
        if (!grown)
            return ST_ERROR_MEMORY;
        sim->text = grown;
        sim->text_size = size;
    }
    out->bytes = sim->text;
    out->length = shape->scalar == SCALAR_U8
                      ? text_to_utf8(sim->text, size, (const char *)bytes, count)
                      : wide_to_utf8(sim->text, bytes, count);
    return ST_OK;
}

static double canonical(double real)
{
    return isnan(real) ? scalar_to_double(SCALAR_F64, SCALAR_NAN_F64) : real;
}

void convert_in_place(st_value *values, size_t count, const struct shape *shape)
{
    st_value_kind kind = convert_kind(shape);
    enum scalar_type type = shape->scalar;
    for (st_value *value = values; value < values + count; value++) {
        value->kind = kind;
        if (kind == ST_VALUE_BOOL) {
            value->boolean = value->natural != 0;
            continue;
        }
        if (value_kind_is_real(kind)) {
            value->real = canonical(scalar_to_double(type, value->natural));
            continue;
        }
        uint64_t bits = scalar_wrap(type, value->natural);
        if (value_kind_is_time(kind))
            *value = value_from_nanoseconds(kind, time_to_nanoseconds(shape->time_type, bits));
        else if (kind == ST_VALUE_ENUM)
            value->enumerator = (st_enumerator){enumerator_name(shape, bits), (int64_t)bits};
        else
            value->natural = bits;
    }
}

st_status convert_load(st_value *out, const st_var *var)
{
    const struct shape *shape = var_shape(var);
    uint32_t address = 0;
    *out = (st_value){.kind = ST_VALUE_NONE};
    if (!var_locate(&address, var))
        return ST_OK;
    const uint8_t *bytes = var->sim->machine.image + address;
    out->kind = convert_kind(shape);
    if (shape_is_text(shape))
        return load_text(&out->text, var->sim, shape, bytes);

    out->natural =
        shape->kind == SHAPE_BOOL ? *bytes & var_mask(var) : scalar_load(shape->scalar, bytes);
    convert_in_place(out, 1, shape);
    return ST_OK;
}

/* Storing */

/* Says "VALUE VERB TYPE", and then `detail`. */
static st_status refuse(st_error *error, st_status status, const st_value *value, const char *verb,
                        const struct shape *shape, const char *detail)
{
    char shown[2 * LITERAL_SIZE];
    bool cut = st_value_format(shown, sizeof shown, value, ST_STYLE_LITERAL) >= sizeof shown;
    return error_set(error, status, "%s%s %s %s%s", value->kind ? shown : "no value",
                     cut ? "..." : "", verb, shape->name, detail);
}

static st_status wrong_kind(st_error *error, const st_value *value, const struct shape *shape)
{
    return refuse(error, ST_ERROR_ARGUMENT, value, "cannot be written to type", shape, "");
}

static st_status out_of_range(st_error *error, const st_value *value, const struct shape *shape,
                              const char *low, const char *high)
{
    char limits[3 * LITERAL_SIZE];
    (void)snprintf(limits, sizeof limits, ", which holds %s to %s", low, high);
    return refuse(error, ST_ERROR_RANGE, value, "is out of range for", shape, limits);
}

static bool whole_number(wide_int *out, const st_value *value)
{
    if (value_kind_is_integer(value->kind))
        *out = value_integer(value);
    else if (value_kind_is_real(value->kind) && value->real == trunc(value->real))
        *out = (wide_int)fmax(-0x1p65, fmin(0x1p65, value->real));
    else
        return false;
    return true;
}

static st_status integer_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                              st_error *error)
{
    wide_int number = 0;
    if (shape->kind == SHAPE_BOOL && value->kind == ST_VALUE_BOOL)
        number = value->boolean;
    else if (!whole_number(&number, value))
        return wrong_kind(error, value, shape);

    wide_int low = shape->kind == SHAPE_INTEGER ? shape->low : 0;
    wide_int high = shape->kind == SHAPE_INTEGER ? shape->high : scalar_max(shape->scalar);
    *out = (uint64_t)number;
    if (number >= low && number <= high)
        return ST_OK;
    char limits[2][LITERAL_SIZE];
    literal_write_integer(limits[0], low);
    literal_write_integer(limits[1], high);
    return out_of_range(error, value, shape, limits[0], limits[1]);
}

static st_status real_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                           st_error *error)
{
    if (value_kind_is_integer(value->kind)) {
        enum scalar_type from = value->kind == ST_VALUE_INT ? SCALAR_S64 : SCALAR_U64;
        *out = scalar_apply(OP_CONVERT, shape->scalar, from, value->natural, 0, 0);
        return ST_OK;
    }
    if (!value_kind_is_real(value->kind))
        return wrong_kind(error, value, shape);
    *out = scalar_from_double(shape->scalar, value->real);
    if (isfinite(value->real) && !isfinite(scalar_to_double(shape->scalar, *out)))
        return refuse(error, ST_ERROR_RANGE, value, "is out of range for", shape, "");
    return ST_OK;
}

static st_status time_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                           st_error *error)
{
    const struct time_type_info *info = &time_types[shape->time_type];
    if (!value_kind_is_time(value->kind) || value_time_class(value->kind) != info->time_class)
        return wrong_kind(error, value, shape);

    wide_int time = value_nanoseconds(value);
    wide_int low = scalar_min(info->scalar) * info->unit + info->epoch;
    wide_int high = scalar_max(info->scalar) * info->unit + info->epoch;
    if (info->time_class == TIME_TIME_OF_DAY) {
        low = 0;
        high = DAY - info->unit;
    }
    if (time < low || time > high) {
        char limits[2][LITERAL_SIZE];
        bool is_long = value_time_is_long(convert_kind(shape));
        literal_write_time(limits[0], info->time_class, is_long, low);
        literal_write_time(limits[1], info->time_class, is_long, high);
        return out_of_range(error, value, shape, limits[0], limits[1]);
    }
    if (time % info->unit != 0) {
        char unit[ST_DURATION_SIZE];
        char detail[2 * ST_DURATION_SIZE];
        (void)snprintf(detail, sizeof detail, ", which counts in steps of %s",
                       st_duration_format(unit, info->unit));
        return refuse(error, ST_ERROR_RANGE, value, "is too fine for", shape, detail);
    }
    time_from_nanoseconds(out, shape->time_type, time);
    return ST_OK;
}

static st_status no_such_enumerator(const struct shape *shape, const st_value *value,
                                    const struct name_guess *guess, st_error *error)
{
    char detail[sizeof error->message] = "";
    if (guess->best.text)
        (void)snprintf(detail, sizeof detail, "; did you mean '%s'?", guess->best.text);
    for (uint32_t i = 0; !guess->best.text && i < shape->count && i <= SHOWN_ENUMERATORS; i++) {
        size_t used = strlen(detail);
        (void)snprintf(detail + used, sizeof detail - used, "%s %s", i ? "," : ", which has",
                       i < SHOWN_ENUMERATORS ? shape->enumerators[i].name.text : "...");
    }
    return refuse(error, ST_ERROR_RANGE, value, "is not a value of", shape, detail);
}

static st_status enum_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                           st_error *error)
{
    struct name_guess guess = {0};
    wide_int number = 0;
    if (value->kind == ST_VALUE_ENUM && value->enumerator.name)
        guess.wanted = name_of(value->enumerator.name);
    else if (value->kind == ST_VALUE_ENUM)
        number = scalar_to_wide(shape->scalar, (uint64_t)value->enumerator.number);
    else if (!whole_number(&number, value))
        return wrong_kind(error, value, shape);

    for (uint32_t i = 0; i < shape->count; i++) {
        const struct shape_enumerator *enumerator = &shape->enumerators[i];
        *out = enumerator->bits;
        if (guess.wanted.text ? name_equal(enumerator->name, guess.wanted)
                              : scalar_to_wide(shape->scalar, enumerator->bits) == number)
            return ST_OK;
        if (guess.wanted.text)
            name_guess_offer(&guess, enumerator->name);
    }
    return no_such_enumerator(shape, value, &guess, error);
}

st_status convert_to_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                          st_error *error)
{
    switch (shape->kind) {
    case SHAPE_BOOL:
    case SHAPE_INTEGER:
    case SHAPE_POINTER:
        return integer_bits(out, shape, value, error);
    case SHAPE_REAL:
        return real_bits(out, shape, value, error);
    case SHAPE_TIME:
        return time_bits(out, shape, value, error);
    case SHAPE_ENUM:
        return enum_bits(out, shape, value, error);
    default:
        return wrong_kind(error, value, shape);
    }
}

st_status convert_to_characters(st_text *out, struct arena *arena, const struct shape *shape,
                                const st_value *value, st_error *error)
{
    if (value->kind != ST_VALUE_TEXT)
        return wrong_kind(error, value, shape);

    /* Spelt as the inside of a literal, text is stored just as the program's own literals are. */
    char *literal = arena_alloc(arena, 2 * value->text.length);
    size_t length = 0;
    for (size_t i = 0; i < value->text.length; i++) {
        literal[length++] = value->text.bytes[i];
        if (value->text.bytes[i] == '$')
            literal[length++] = '$';
    }
    uint32_t unit = scalar_size(shape->scalar);
    uint8_t *bytes = arena_alloc(arena, 2 * length + unit);
    size_t count = 0;
    (void)literal_read_string(bytes, &count, unit == 2, literal, length);

    uint32_t capacity = shape->kind == SHAPE_CHAR ? 1 : shape->count;
    *out = (st_text){(const char *)bytes, (shape->kind == SHAPE_CHAR ? 1 : count + 1) * unit};
    if (count <= capacity)
        return ST_OK;
    char detail[LITERAL_SIZE];
    (void)snprintf(detail, sizeof detail, ": it takes %zu characters, and %u fit", count, capacity);
    return refuse(error, ST_ERROR_RANGE, value, "is too long for", shape, detail);
}
