/* Letters and their case as ASCII has them. The C library's follow the host's locale, and in a
 * Turkish one `i` is not the lower case of `I`. */
#ifndef LIBST_BASE_ASCII_H
#define LIBST_BASE_ASCII_H

#include <fnmatch.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>

static inline bool ascii_islower(int byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool ascii_isupper(int byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ascii_isalpha(int byte)
{
    return ascii_islower(byte) || ascii_isupper(byte);
}

static inline bool ascii_isdigit(int byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool ascii_isalnum(int byte)
{
    return ascii_isalpha(byte) || ascii_isdigit(byte);
}

static inline bool ascii_isspace(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline int ascii_toupper(int byte)
{
    return ascii_islower(byte) ? byte - 'a' + 'A' : byte;
}

static inline int ascii_tolower(int byte)
{
    return ascii_isupper(byte) ? byte - 'A' + 'a' : byte;
}

/* glibc keeps this one in static memory, so asking cannot fail and nothing is to be freed. */
static inline locale_t ascii_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", NULL);
}

static inline int ascii_strcasecmp(const char *a, const char *b)
{
    return strcasecmp_l(a, b, ascii_locale());
}

static inline int ascii_strncasecmp(const char *a, const char *b, size_t length)
{
    return strncasecmp_l(a, b, length, ascii_locale());
}

static inline const char *ascii_strcasestr(const char *text, const char *part)
{
    locale_t hosts = uselocale(ascii_locale());
    const char *found = strcasestr(text, part);
    uselocale(hosts);
    return found;
}

static inline int ascii_fnmatch(const char *pattern, const char *text, int flags)
{
    locale_t hosts = uselocale(ascii_locale());
    int result = fnmatch(pattern, text, flags);
    uselocale(hosts);
    return result;
}

#endif
