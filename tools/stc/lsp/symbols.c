/* How symbols are shown: hover, the outline and the search by name. */
#include <stdlib.h>
#include <string.h>

#include "lsp.h"

enum { MAX_WORKSPACE_SYMBOLS = 1000 };

struct symbol_style symbol_style(const st_symbol *symbol)
{
    /* The numbers are the protocol's SymbolKind and CompletionItemKind. */
    static const struct symbol_style styles[] = {
        [ST_SYMBOL_PROGRAM] = {2, 9, "class"},           [ST_SYMBOL_FUNCTION] = {12, 3, "function"},
        [ST_SYMBOL_FUNCTION_BLOCK] = {5, 7, "class"},    [ST_SYMBOL_CLASS] = {5, 7, "class"},
        [ST_SYMBOL_INTERFACE] = {11, 8, "interface"},    [ST_SYMBOL_METHOD] = {6, 2, "method"},
        [ST_SYMBOL_PROPERTY] = {7, 10, "property"},      [ST_SYMBOL_ACTION] = {6, 2, "method"},
        [ST_SYMBOL_CONFIGURATION] = {4, 9, "namespace"}, [ST_SYMBOL_INSTANCE] = {19, 6, "variable"},
        [ST_SYMBOL_NAMESPACE] = {3, 9, "namespace"},     [ST_SYMBOL_TYPE] = {23, 22, "type"},
        [ST_SYMBOL_ENUMERATOR] = {22, 20, "enumMember"}, [ST_SYMBOL_VARIABLE] = {13, 6, "variable"},
        [ST_SYMBOL_ADDRESS] = {13, 6, "variable"},
    };
    struct symbol_style style = styles[symbol->kind];
    if (symbol->section == ST_TAG_VAR_INPUT || symbol->section == ST_TAG_VAR_OUTPUT ||
        symbol->section == ST_TAG_VAR_IN_OUT)
        style.token_type = "parameter";
    return style;
}

/* Such as "VAR_INPUT Motor.speed : INT". Release it with free(). */
static char *symbol_heading(const st_symbol *symbol)
{
    struct cli_buffer buffer;
    FILE *out = cli_buffer_open(&buffer);
    fprintf(out, "%s%s %s",
            symbol->section == ST_TAG_NONE ? st_symbol_kind_name(symbol->kind)
                                           : st_tag_spelling(symbol->section),
            symbol->constant ? " CONSTANT" : "", symbol->path);
    if (symbol->address && symbol->kind != ST_SYMBOL_ADDRESS)
        fprintf(out, " AT %s", symbol->address);
    if (symbol->type)
        fprintf(out, " : %s", symbol->type);
    return cli_buffer_close(&buffer);
}

cJSON *lsp_hover(struct request *request)
{
    const st_symbol *symbol = request->reference->symbol;
    char *heading = symbol_heading(symbol);
    char *text = cli_printf("```st\n%s\n```\n%s", heading, symbol->comment ? symbol->comment : "");
    cJSON *contents = json_object("value", cJSON_CreateString(text));
    free(text);
    free(heading);
    cli_json_text(contents, "kind", "markdown");
    cJSON *hover = json_object("contents", contents);
    json_add(hover, "range", workspace_range(request->server, request->reference->span));
    return hover;
}

static cJSON *named_json(const st_symbol *symbol)
{
    /* The protocol forbids a blank name, which SCL can write in quotes. */
    bool is_blank = !symbol->name[strspn(symbol->name, " \t")];
    char *name = cli_printf(is_blank ? "\"%s\"" : "%s", symbol->name);
    cJSON *json = json_object("name", cJSON_CreateString(name));
    free(name);
    json_add(json, "kind", cJSON_CreateNumber(symbol_style(symbol).symbol_kind));
    return json;
}

cJSON *symbol_json(struct server *server, const st_symbol *symbol)
{
    /* Editors insist that the range holds the name, which XML may keep elsewhere. */
    st_span name = symbol->name_span;
    st_span whole = {name.file, name.start < symbol->span.start ? name.start : symbol->span.start,
                     name.end > symbol->span.end ? name.end : symbol->span.end};
    cJSON *json = named_json(symbol);
    if (symbol->type)
        cli_json_text(json, "detail", symbol->type);
    json_add(json, "range", workspace_range(server, whole));
    json_add(json, "selectionRange", workspace_range(server, name));
    return json;
}

struct family {
    const st_symbol *parent;
    cJSON *children;
};

static int by_parent(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const struct family *)left)->parent;
    uintptr_t b = (uintptr_t)((const struct family *)right)->parent;
    return (a > b) - (a < b);
}

static cJSON *children_of(const st_symbol *parent, const struct family *families, size_t count)
{
    const struct family *found =
        bsearch(&(struct family){.parent = parent}, families, count, sizeof *families, by_parent);
    return found ? found->children : NULL;
}

/* In XML a parent may follow its children, so every list is made first. */
cJSON *lsp_document_symbols(struct request *request)
{
    st_symbols symbols;
    if (st_index_symbols(&symbols, request->index, request->file, &request->error) != ST_OK)
        return NULL;
    struct family *families = cli_alloc(symbols.count * sizeof *families);
    for (size_t i = 0; i < symbols.count; i++)
        families[i] = (struct family){symbols.items[i], cJSON_CreateArray()};
    qsort(families, symbols.count, sizeof *families, by_parent);

    cJSON *outline = cJSON_CreateArray();
    for (size_t i = 0; i < symbols.count; i++) {
        const st_symbol *symbol = symbols.items[i];
        cJSON *siblings = children_of(symbol->parent, families, symbols.count);
        cJSON *json = symbol_json(request->server, symbol);
        json_add(json, "children", children_of(symbol, families, symbols.count));
        cJSON_AddItemToArray(siblings ? siblings : outline, json);
    }
    free(families);
    return outline;
}

cJSON *lsp_workspace_symbols(struct request *request)
{
    const char *query = json_get_text(request->params, "query");
    if (!query) {
        request->error = (st_error){ST_ERROR_ARGUMENT, "the request has no query"};
        return NULL;
    }
    cJSON *found = cJSON_CreateArray();
    size_t room = MAX_WORKSPACE_SYMBOLS;
    for (uint32_t file = 0; file < request->server->path_count && room > 0; file++) {
        st_symbols symbols;
        if (st_index_symbols(&symbols, request->index, file, &request->error) != ST_OK)
            break;
        for (size_t i = 0; i < symbols.count && room > 0; i++) {
            const st_symbol *symbol = symbols.items[i];
            if (!strcasestr(strchr(query, '.') ? symbol->path : symbol->name, query))
                continue;
            cJSON *json = named_json(symbol);
            json_add(json, "location", workspace_location(request->server, symbol->name_span));
            if (symbol->parent)
                cli_json_text(json, "containerName", symbol->parent->path);
            cJSON_AddItemToArray(found, json);
            room--;
        }
    }
    return found;
}
