#include "base/address.h"

#include "base/ascii.h"

enum { BYTE_BITS = 8 };

static char upper(char letter)
{
    return (char)ascii_toupper(letter);
}

bool address_read(struct address *out, char area, struct name rest)
{
    const char *cursor = rest.text;
    const char *end = rest.text + rest.length;
    *out = (struct address){.area = upper(area), .width = 'X'};
    if (cursor < end && strchr("XBWDL", upper(*cursor)))
        out->width = upper(*cursor++);
    for (; cursor < end && out->count < MAX_ADDRESS_FIELDS; cursor++) {
        const char *start = cursor;
        uint32_t *field = &out->fields[out->count++];
        for (; cursor < end && ascii_isdigit(*cursor) && *field < MAX_AREA_SIZE; cursor++)
            *field = *field * 10 + (uint32_t)(*cursor - '0');
        if (cursor == start || cursor == end || *cursor != '.')
            return cursor == end && cursor != start && strchr("IQM", out->area);
    }
    return false;
}

const char *address_spell(struct arena *arena, const struct address *address)
{
    const char *text = arena_printf(arena, "%%%c%c", address->area, address->width);
    for (uint32_t i = 0; i < address->count; i++)
        text = arena_printf(arena, "%s%s%u", text, i ? "." : "", address->fields[i]);
    return text;
}

const char *address_respell(struct arena *arena, struct name text)
{
    struct address address;
    return text.length > 2 && text.text[0] == '%' &&
                   address_read(&address, text.text[1], name_make(text.text + 2, text.length - 2))
               ? address_spell(arena, &address)
               : NULL;
}

uint32_t address_size(const struct address *address)
{
    return address->width == 'W' ? 2 : address->width == 'D' ? 4 : address->width == 'L' ? 8 : 1;
}

bool address_is_flat(const struct address *address)
{
    return address->width == 'X' ? address->count == 2 && address->fields[1] < BYTE_BITS
                                 : address->count == 1;
}
