/* What may be written at a place, and what the call around it takes. */
#include <libst/assist.h>

#include "index/index.h"
#include "syntax/token.h"

typedef VEC(st_completion) completion_list;

static st_signature signature_at(st_index *index, const struct text_place *place)
{
    struct pou *callee = place->scope && place->callee
                             ? (place->constructs ? sema_constructor : sema_callee)(
                                   &index->arena, index->sema, place->scope, place->callee)
                             : NULL;
    st_signature signature = {.active = SIZE_MAX};
    if (!callee)
        return signature;
    signature.callee = index_symbol_of_pou(index, callee);
    const struct record *record = &pou_signature(callee)->record;
    symbol_list parameters = {0};
    uint32_t position = 0;
    for (uint32_t i = place->constructs ? IMPLIED_INPUTS : 0; i < record_variable_count(record);
         i++) {
        const struct variable *variable = record_variable(record, i);
        const st_symbol *symbol = index_symbol(index, variable->scope->file, &variable->symbol);
        if (!symbol || !section_is_parameter(symbol->section))
            continue;
        bool is_active =
            place->given.count > 0
                ? place->argument_name.text &&
                      name_equal(place->argument_name, variable->symbol.name)
                : symbol->section != ST_TAG_VAR_OUTPUT && position++ == place->argument;
        if (is_active)
            signature.active = parameters.count;
        VEC_PUSH(&index->arena, &parameters, symbol);
    }
    signature.parameters = (st_symbols){parameters.items, parameters.count};
    return signature;
}

st_status st_index_signature(st_signature *out, st_index *index, uint32_t file, uint32_t offset,
                             st_error *error)
{
    *out = (st_signature){.active = SIZE_MAX};
    INDEX_BEGIN(index, &file, error);
    struct text_place place = place_at(index, file, offset);
    *out = signature_at(index, &place);
    return ST_OK;
}

static bool is_wanted(const struct text_place *place, struct name parameter)
{
    for (uint32_t i = 0; i < place->given.count; i++)
        if (name_equal(place->given.items[i], parameter))
            return false;
    return sema_offer_fits(parameter, place->prefix);
}

static void add_keywords(completion_list *all, struct arena *arena, const struct source *source,
                         struct name prefix)
{
    for (const struct lexeme *word = lexemes; word < lexemes + lexeme_count; word++) {
        /* The other classes are symbols, and the fields in the header of a Siemens export. */
        bool is_keyword = word->class == LEXEME_RESERVED || word->class == LEXEME_SOFT ||
                          word->class == LEXEME_REGION || word->class == LEXEME_END_REGION;
        if (is_keyword && sema_offer_fits(name_of(word->spelling), prefix) &&
            (word->extension == EXTENSION_NONE || dialect_allows(source->dialect, word->extension)))
            VEC_PUSH(arena, all, {ST_COMPLETION_KEYWORD, word->spelling, NULL, false});
    }
}

static void add_uninitialised(completion_list *all, st_index *index, const struct text_place *place)
{
    offer_list offers = {0};
    sema_offer_members(&offers, &index->arena, index->sema, place->scope, place->initialised,
                       place->part.items, place->part.count, place->prefix);
    for (const struct offer *offer = offers.items; offers.count-- > 0; offer++) {
        const st_symbol *symbol =
            offer->home ? index_symbol(index, offer->home, offer->symbol) : NULL;
        if (symbol && (symbol->kind == ST_SYMBOL_VARIABLE || symbol->kind == ST_SYMBOL_PROPERTY) &&
            symbol->section != ST_TAG_VAR_TEMP && !symbol->constant &&
            is_wanted(place, offer->name))
            VEC_PUSH(&index->arena, all, {ST_COMPLETION_SYMBOL, symbol->name, symbol, false});
    }
}

static __attribute__((noinline)) st_completions complete(st_index *index, uint32_t file,
                                                         uint32_t offset)
{
    struct arena *arena = &index->arena;
    struct text_place place = place_at(index, file, offset);
    completion_list all = {0};
    st_symbols parameters =
        place.starts_argument ? signature_at(index, &place).parameters : (st_symbols){0};
    for (size_t i = 0; i < parameters.count; i++)
        if (is_wanted(&place, indexed_of(parameters.items[i])->name))
            VEC_PUSH(
                arena, &all,
                {ST_COMPLETION_PARAMETER, parameters.items[i]->name, parameters.items[i], false});

    if (place.scope && place.starts_argument && place.initialised)
        add_uninitialised(&all, index, &place);

    offer_list offers = {0};
    if (place.scope)
        sema_offer(&offers, arena, index->sema, place.scope, place.qualifier, place.prefix);
    for (const struct offer *offer = offers.items; offers.count-- > 0; offer++) {
        const st_symbol *symbol =
            offer->home ? index_symbol(index, offer->home, offer->symbol) : NULL;
        const struct lexeme *word = symbol || place.qualifier ? NULL : lexeme_find(offer->name);
        if (word && word->class == LEXEME_RESERVED) /* such as MOD, which comes as a keyword */
            continue;
        VEC_PUSH(arena, &all,
                 {symbol ? ST_COMPLETION_SYMBOL : ST_COMPLETION_BUILT_IN,
                  name_to_utf8(arena, offer->name), symbol, false});
    }
    for (uint32_t i = 0; i < all.count; i++)
        all.items[i].needs_quotes =
            all.items[i].symbol && name_needs_quotes(indexed_of(all.items[i].symbol)->name);
    const struct source *source = index->files[file].syntax->source;
    if (place.takes_name && !place.qualifier)
        add_keywords(&all, arena, source, place.prefix);
    uint32_t start =
        place.prefix.length > 0 ? (uint32_t)(place.prefix.text - source->text) : offset;
    return (st_completions){
        all.items, all.count, {file, start, start + place.prefix.length}, place.qualifier != NULL};
}

st_status st_index_complete(st_completions *out, st_index *index, uint32_t file, uint32_t offset,
                            st_error *error)
{
    *out = (st_completions){0};
    INDEX_BEGIN(index, &file, error);
    *out = complete(index, file, offset);
    return ST_OK;
}

/* One text serves the blocks that differ only in their names, so the name is put into it. */
static const char *built_in_text(uint32_t *name_offset, st_index *index, const st_symbol *symbol)
{
    const st_symbol *top = symbol;
    while (top->parent)
        top = top->parent;
    const char *text = indexed_of(top)->home->source->text;
    const st_node *name = node_child(indexed_of(top)->node, ST_ROLE_NAME);
    *name_offset = indexed_of(symbol)->start;
    if (!name || name->start == indexed_of(top)->start)
        return text;
    *name_offset = symbol == top
                       ? name->start
                       : *name_offset + (uint32_t)strlen(top->name) - (name->end - name->start);
    return arena_printf(&index->arena, "%.*s%s%s", (int)name->start, text, top->name,
                        text + name->end);
}

st_status st_index_built_in_source(const char **text, uint32_t *name_offset, st_index *index,
                                   const st_symbol *symbol, st_error *error)
{
    INDEX_BEGIN(index, NULL, error);
    if (symbol->in_source || !indexed_of(symbol)->home)
        return error_set(error, ST_ERROR_NOT_FOUND, "'%s' is not built in", symbol->path);
    *text = built_in_text(name_offset, index, symbol);
    return ST_OK;
}
