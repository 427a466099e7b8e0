/* Splitting prose and names into words, and reducing those to their stems. */
#include "base/address.h"
#include "base/ascii.h"
#include "ground/ground.h"

/* Comments in code are too terse for their frequency to show that these say little. */
static const char SKIPPED_WORDS[] = "a an the of";
static const char STOP_WORDS[] =
    "about also although am and any are as at be because been being but by can cannot could did do "
    "does each either else for from had has have he her here his how however i if in "
    "into is it its itself just may me might must my need needed needs nor not or our ought please "
    "shall she should so some such than that their them then there these they this those "
    "though thus to us very want wanted wants was we were what whatever when whenever where "
    "whether which while who whose why will with would you your "
    "aber als auch bei beim das dass dem den der des die eine einem einen einer für im ist mit "
    "muss nicht oder sich sind soll sollen und vom von wenn werden wird zum zur";
static const char WEAK_WORDS[] =
    "able across after again against all along already always among another around back based "
    "become becomes before block both certain come comes during every exactly function get gets "
    "give given gives go goes got instead keep keeps know let like longer made make makes many "
    "more "
    "most much new no now often once one only onto other out over own particular per provide put "
    "puts report result return returns same see seen since single something specific stay "
    "stays still take takes tell through too turn turns until up upon use used uses using via way "
    "without work yet";

static bool is_letter(char c)
{
    return ascii_isalpha(c) || (unsigned char)c >= 0x80;
}

/* HMIAlarm2 has the words HMI, Alarm and 2, and %IX0.1 is one. */
static const char *word_end(const char *start)
{
    const char *at = start + 1;
    if (*start == '%') {
        while (is_letter(*at) || ascii_isdigit(*at) || (*at == '.' && ascii_isdigit(at[1])))
            at++;
    } else if (ascii_isdigit(*start)) {
        while (ascii_isdigit(*at))
            at++;
    } else {
        while (is_letter(*at) &&
               !(ascii_isupper(*at) && (ascii_islower(at[-1]) || ascii_islower(at[1]))))
            at++;
    }
    return at;
}

static struct stem *stem_of(st_grounding *g, const char *word, size_t length)
{
    struct name key = ground_stem(g, word, length);
    struct stem *stem = name_map_get(&g->stems, key);
    if (!stem) {
        stem = ARENA_NEW(&g->arena, struct stem);
        stem->text = key.text = arena_copy(&g->arena, key.text, key.length);
        name_map_add(&g->arena, &g->stems, key, stem);
    }
    return stem;
}

struct word *ground_word(st_grounding *g, const char *text, size_t length)
{
    if (length > LONGEST_WORD)
        return NULL;
    struct name key = name_make(text, length);
    struct word *word = name_map_get(&g->words, key);
    if (word)
        return word;
    char *lower = arena_copy(&g->arena, text, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)ascii_tolower(lower[i]);
    word = ARENA_NEW(&g->arena, struct word);
    word->text = key.text = lower;
    word->length = key.length;
    word->stem = stem_of(g, lower, length);
    name_map_add(&g->arena, &g->words, key, word);
    return word;
}

/* Letters and the number after them also make one word, so that TIC-201, TIC_201 and TIC201 meet,
 * and stand apart from TIC-202 and FIC-201. */
static struct word *tag_at(st_grounding *g, const char *start, const char *end)
{
    const char *number = *end == '-' || *end == '_' || *end == ' ' ? end + 1 : end;
    if (!is_letter(*start) || !ascii_isdigit(*number))
        return NULL;
    size_t letters = (size_t)(end - start);
    size_t digits = (size_t)(word_end(number) - number);
    char tag[LONGEST_WORD];
    if (letters + digits > sizeof tag)
        return NULL;
    memcpy(mempcpy(tag, start, letters), number, digits);
    return ground_word(g, tag, letters + digits);
}

/* %Q0.7 is %QX0.7, and so is Q0.7, since prose leaves the '%' out. Without a dot or a width, as in
 * M1, that would be a device's tag. NULL if no address starts there. */
static struct word *address_at(st_grounding *g, const char *start)
{
    const char *area = start + (*start == '%');
    if (!strchr("IQM", *area) && area == start)
        return NULL;
    const char *number = area + 1 + (area[1] && strchr("XBWDLxbwdl", area[1]));
    size_t length = strspn(number, "0123456789.");
    while (length > 0 && number[length - 1] == '.')
        length--;
    if (length == 0 || is_letter(number[length]) ||
        (area == start && number == area + 1 && !memchr(number, '.', length)))
        return NULL;
    const char *text = arena_printf(&g->arena, "%%%.*s", (int)(number + length - area), area);
    const char *address = address_respell(&g->arena, name_of(text));
    return address ? ground_word(g, address, strlen(address)) : NULL;
}

void ground_split(struct tokens *out, st_grounding *g, const char *text, size_t length)
{
    out->count = 0;
    for (const char *at = text; at < text + length;) {
        if (!is_letter(*at) && !ascii_isdigit(*at) && !(*at == '%' && is_letter(at[1]))) {
            at++;
            continue;
        }
        const char *end = word_end(at);
        struct token token = {ground_word(g, at, (size_t)(end - at)), tag_at(g, at, end)};
        struct word *address = at == text || !is_letter(at[-1]) ? address_at(g, at) : NULL;
        if (address && *at == '%')
            token.word = address;
        else if (address)
            VEC_PUSH(&g->arena, out, (struct token){address, NULL});
        if (token.word && (token.word->class != WORD_SKIPPED || token.tag))
            VEC_PUSH(&g->arena, out, token);
        at = end;
    }
}

bool ground_is_plain(const struct word *word)
{
    return word && word->class == WORD_PLAIN && !strpbrk(word->text, "%0123456789");
}

struct word *ground_glue(st_grounding *g, const struct word *first, const struct word *second)
{
    char text[2 * LONGEST_WORD];
    memcpy(mempcpy(text, first->text, first->length), second->text, second->length);
    struct word *word = ground_word(g, text, first->length + second->length);
    return ground_is_plain(word) ? word : NULL;
}

static void classify(st_grounding *g, const char *list, enum word_class class)
{
    ground_split(&g->scratch, g, list, strlen(list));
    for (uint32_t i = 0; i < g->scratch.count; i++)
        g->scratch.items[i].word->class = class;
}

void ground_classify_words(st_grounding *g)
{
    classify(g, WEAK_WORDS, WORD_WEAK);
    classify(g, STOP_WORDS, WORD_STOP);
    classify(g, SKIPPED_WORDS, WORD_SKIPPED);
}
