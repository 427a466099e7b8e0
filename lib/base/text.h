/* Characters. Source text and STRING values may mix UTF-8 with Windows-1252: a well-formed UTF-8
 * sequence is one character, and any other byte is the Windows-1252 character of that code. */
#ifndef LIBST_BASE_TEXT_H
#define LIBST_BASE_TEXT_H

#include <stddef.h>
#include <stdint.h>

enum { TEXT_MAX_UTF8 = 4 };

/* Reads the character at *cursor, which must be before `end`, and steps past it. */
uint32_t text_next(const char **cursor, const char *end);

size_t text_encode_utf8(char out[TEXT_MAX_UTF8], uint32_t character);

uint32_t text_from_1252(uint8_t byte);

/* Returns -1 for a character that Windows-1252 lacks. */
int text_to_1252(uint32_t character);

/* Writes whole characters and a terminator, and returns the full length as snprintf does. */
size_t text_to_utf8(char *out, size_t size, const char *text, size_t length);

/* The length of the UTF-8 byte-order mark that a terminated text starts with, or 0. */
uint32_t text_mark_length(const char *text);

#endif
