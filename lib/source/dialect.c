#include "source/dialect.h"

#include "base/name.h"

enum { CODESYS = 1 << ST_DIALECT_CODESYS, SCL = 1 << ST_DIALECT_SCL };

static const struct {
    unsigned dialects;
    const char *description;
} extensions[EXTENSION_COUNT] = {
#define EXTENSION(name, dialects, description) {dialects, description},
#include "source/extensions.def"
};

static const struct dialect dialects[] = {
    [ST_DIALECT_IEC] =
        {
            .id = ST_DIALECT_IEC,
            .name = "iec",
            .times = {{TIME_TYPE_IEC_TIME, TIME_TYPE_IEC_TOD, TIME_TYPE_IEC_DATE, TIME_TYPE_IEC_DT},
                      {TIME_TYPE_LTIME, TIME_TYPE_LTOD, TIME_TYPE_LDATE, TIME_TYPE_LDT}},
            .string_length = 254,
            .rounding = OP_ROUND_EVEN,
            .real_bits_transfer = true,
            .real_division_faults = true,
            .subrange_faults = true,
            .bool_widens = true,
            .skips_idle_operands = true,
            .declared_en_gates = true,
            .methods_are_protected = true,
            .time_of_day_wraps = true,
        },
    [ST_DIALECT_CODESYS] =
        {
            .id = ST_DIALECT_CODESYS,
            .name = "codesys",
            .times = {{TIME_TYPE_CODESYS_TIME, TIME_TYPE_CODESYS_TOD, TIME_TYPE_CODESYS_DATE,
                       TIME_TYPE_CODESYS_DT},
                      {TIME_TYPE_CODESYS_LTIME, TIME_TYPE_LTOD, TIME_TYPE_LDATE, TIME_TYPE_LDT}},
            .string_length = 80,
            .rounding = OP_ROUND_AWAY,
            .real_to_integer_wraps = true,
            .widens_intermediates = true,
            .mod_by_zero_faults = true,
            .for_rereads_bounds = true,
            .for_wraps = true,
            .selects_lazily = true,
            .mux_defaults_to_last = true,
            .enums_start_at_zero = true,
            .strings_index_bytes = true,
            .negative_literals_wrap = true,
            .warns_as_codesys = true,
            .first_output_is_result = true,
            .has_implicit_checks = true,
            .has_task_info = true,
            .addresses_overlap = true,
        },
    [ST_DIALECT_SCL] =
        {
            .id = ST_DIALECT_SCL,
            .name = "scl",
            .times = {{TIME_TYPE_SCL_TIME, TIME_TYPE_CODESYS_TOD, TIME_TYPE_SCL_DATE,
                       TIME_TYPE_IEC_DT},
                      {TIME_TYPE_LTIME, TIME_TYPE_LTOD, TIME_TYPE_LDATE, TIME_TYPE_LDT}},
            .string_length = 254,
            .rounding = OP_ROUND_EVEN,
            .real_bits_transfer = true,
            .mod_by_zero_faults = true,
            .addresses_overlap = true,
            .addresses_count_bytes = true,
            .instances_are_open = true,
            .bool_from_lowest_bit = true,
            .calls_give_everything = true,
            .converts_as_tia = true,
            .failures_clear_eno = true,
            .copies_in_outs = true,
            .has_variant = true,
            .mux_has_else = true,
            .time_of_day_wraps = true,
        },
};

const struct dialect *dialect_for(st_dialect dialect, const char *file_name)
{
    if (dialect > ST_DIALECT_AUTO && dialect < COUNT_OF(dialects))
        return &dialects[dialect];
    const char *dot = file_name ? strrchr(file_name, '.') : NULL;
    struct name suffix = name_of(dot ? dot : "");
    bool siemens = name_is(suffix, ".scl") || name_is(suffix, ".udt") || name_is(suffix, ".db");
    return &dialects[siemens ? ST_DIALECT_SCL : ST_DIALECT_CODESYS];
}

bool dialect_allows(const struct dialect *dialect, enum extension extension)
{
    return extensions[extension].dialects >> dialect->id & 1;
}

const char *extension_description(enum extension extension)
{
    return extensions[extension].description;
}

const struct dialect *extension_dialect(enum extension extension)
{
    return &dialects[__builtin_ctz(extensions[extension].dialects)];
}

const char *st_dialect_name(st_dialect dialect)
{
    return dialect == ST_DIALECT_AUTO ? "auto" : dialect_for(dialect, NULL)->name;
}

st_status st_dialect_parse(st_dialect *out, const char *name)
{
    for (size_t i = ST_DIALECT_IEC; i < COUNT_OF(dialects); i++) {
        if (name_is(name_of(name), dialects[i].name)) {
            *out = dialects[i].id;
            return ST_OK;
        }
    }
    return ST_ERROR_NOT_FOUND;
}
