#include "base/text.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_SPECIAL = 0x80, SPECIAL_COUNT = 32 };

/* Where Windows-1252 differs from Latin-1. Its five unassigned codes stand for themselves. */
static const uint16_t special_1252[SPECIAL_COUNT] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

uint32_t text_from_1252(uint8_t byte)
{
    bool special = byte >= FIRST_SPECIAL && byte < FIRST_SPECIAL + SPECIAL_COUNT;
    return special ? special_1252[byte - FIRST_SPECIAL] : byte;
}

int text_to_1252(uint32_t character)
{
    if (character <= UINT8_MAX && text_from_1252((uint8_t)character) == character)
        return (int)character;
    for (int i = 0; i < SPECIAL_COUNT; i++)
        if (special_1252[i] == character)
            return FIRST_SPECIAL + i;
    return -1;
}

uint32_t text_next(const char **cursor, const char *end)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    int length = bytes[0] >= 0xF8 ? 1 : bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || length == 1 || end - (const char *)bytes < length)
        return text_from_1252(bytes[0]);

    uint32_t character = bytes[0] & (0x7Fu >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return text_from_1252(bytes[0]);
        character = character << 6 | (bytes[i] & 0x3Fu);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[length] || character > 0x10FFFF || surrogate)
        return text_from_1252(bytes[0]);
    *cursor += length - 1;
    return character;
}

size_t text_encode_utf8(char out[TEXT_MAX_UTF8], uint32_t character)
{
    if (character < 0x80) {
        out[0] = (char)character;
        return 1;
    }
    size_t length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));
    out[0] = (char)(0xFF00u >> length | character);
    return length;
}

static bool is_ascii(const char *text, size_t length)
{
    uint8_t all = 0;
    for (size_t i = 0; i < length; i++)
        all |= (uint8_t)text[i];
    return all < 0x80;
}

size_t text_to_utf8(char *out, size_t size, const char *text, size_t length)
{
    if (length > 0 && (size == 0 || size > length) && is_ascii(text, length)) {
        if (size > 0)
            *(char *)mempcpy(out, text, length) = '\0';
        return length;
    }

    size_t needed = 0;
    size_t written = 0;
    for (const char *end = text + length; text < end;) {
        char encoded[TEXT_MAX_UTF8];
        size_t count = text_encode_utf8(encoded, text_next(&text, end));
        needed += count;
        if (needed < size) {
            memcpy(out + written, encoded, count);
            written = needed;
        }
    }
    if (size > 0)
        out[written] = '\0';
    return needed;
}

uint32_t text_mark_length(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return strncmp(text, mark, sizeof mark - 1) == 0 ? sizeof mark - 1 : 0;
}
