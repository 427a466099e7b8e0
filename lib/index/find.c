/* Finding a symbol by its path or its address, as a user spells it. */
#include "base/address.h"
#include "index/index.h"

static bool ends_in(const char *path, struct name ending)
{
    size_t length = strlen(path);
    return length > ending.length && path[length - ending.length - 1] == '.' &&
           name_equal(name_of(path + length - ending.length), ending);
}

static st_status find_path(const st_symbol **out, st_index *index, const char *path,
                           st_error *error)
{
    struct name wanted = name_of(path);
    struct name_guess guess = {.wanted = wanted};
    const st_symbol *partly[2] = {0};
    for (uint32_t file = 0; file < index->sema->file_count; file++) {
        const symbol_list *symbols = unit_symbols(index, &index->files[file]);
        for (uint32_t i = 0; i < symbols->count; i++) {
            const st_symbol *symbol = symbols->items[i];
            if (name_equal(name_of(symbol->path), wanted)) {
                *out = symbol;
                return ST_OK;
            }
            if (ends_in(symbol->path, wanted))
                partly[partly[0] != NULL] = symbol;
            else if (!partly[0])
                name_guess_offer(&guess, name_of(strchr(path, '.') ? symbol->path : symbol->name));
        }
    }
    if (partly[1])
        return error_set(error, ST_ERROR_ARGUMENT, "'%s' may mean '%s' or '%s'", path,
                         partly[0]->path, partly[1]->path);
    *out = partly[0];
    if (*out)
        return ST_OK;
    return guess.best.text
               ? error_set(error, ST_ERROR_NOT_FOUND, "there is no '%s'; did you mean '%.*s'?",
                           path, NAME_ARGS(guess.best))
               : error_set(error, ST_ERROR_NOT_FOUND, "there is no '%s'", path);
}

static st_status find_address(const st_symbol **out, st_index *index, const char *path,
                              st_error *error)
{
    const char *address = address_respell(&index->arena, name_of(path));
    st_symbols io = address ? io_of(index) : (st_symbols){0};
    for (size_t i = 0; i < io.count; i++) {
        if (strcmp(io.items[i]->address, address) != 0)
            continue;
        if (i + 1 < io.count && strcmp(io.items[i + 1]->address, address) == 0)
            return error_set(error, ST_ERROR_ARGUMENT, "'%s' may mean '%s' or '%s'", path,
                             io.items[i]->path, io.items[i + 1]->path);
        *out = io.items[i];
        return ST_OK;
    }
    return error_set(error, ST_ERROR_NOT_FOUND, "there is no '%s'", path);
}

st_status st_index_find(const st_symbol **out, st_index *index, const char *path, st_error *error)
{
    *out = NULL;
    INDEX_BEGIN(index, NULL, error);
    return (path[0] == '%' ? find_address : find_path)(out, index, path, error);
}
