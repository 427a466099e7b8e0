/* The values that an input's type allows. */
#include "prove/rig.h"

bool shapes_are_alike(const struct shape *a, const struct shape *b)
{
    bool are_alike = a->kind == b->kind && a->scalar == b->scalar && a->count == b->count &&
                     a->low == b->low && a->high == b->high && a->time_type == b->time_type;
    for (uint32_t i = 0; are_alike && a->kind == SHAPE_ENUM && i < a->count; i++)
        are_alike = a->enumerators[i].bits == b->enumerators[i].bits &&
                    name_equal(a->enumerators[i].name, b->enumerators[i].name);
    return are_alike;
}

bool input_range_of(struct input_range *out, const struct shape *shape)
{
    /* Counted from 1970: the first day of the year 1, and the day after the year 9999. */
    enum { FIRST_DAY = -719162, END_DAY = 2932897 };
    *out = (struct input_range){shape->low, shape->high, 1};
    if (shape->kind != SHAPE_TIME)
        return shape->kind == SHAPE_INTEGER;
    const struct time_type_info *info = &time_types[shape->time_type];
    if (info->time_class == TIME_DURATION)
        return false;
    wide_int day = DAY / info->unit;
    bool is_in_day = info->time_class == TIME_TIME_OF_DAY;
    wide_int low = is_in_day ? 0 : FIRST_DAY * day;
    wide_int high = (is_in_day ? day : END_DAY * day) - 1;
    out->low = low > scalar_min(shape->scalar) ? low : scalar_min(shape->scalar);
    out->high = high < scalar_max(shape->scalar) ? high : scalar_max(shape->scalar);
    out->step = info->time_class == TIME_DATE ? day : 1;
    return true;
}

uint64_t input_fit(const struct input *input, uint64_t value)
{
    const struct shape *shape = input->shape;
    if (scalar_is_float(shape->scalar))
        return scalar_from_double(shape->scalar, scalar_to_double(shape->scalar, value));
    value = scalar_wrap(shape->scalar, value);
    wide_int number = scalar_to_wide(shape->scalar, value);
    struct input_range range;
    if (input_range_of(&range, shape)) {
        number = number < range.low ? range.low : number > range.high ? range.high : number;
        return (uint64_t)(number - number % range.step);
    }
    if (shape->kind != SHAPE_ENUM || shape->count == 0)
        return value;
    for (uint32_t i = 0; i < shape->count; i++)
        if (shape->enumerators[i].bits == value)
            return value;
    return shape->enumerators[value % shape->count].bits;
}
