/* Variables: declaring them, resolving their types, and the rules of each section. */
#include "sema/checker.h"

#define BIT(n) (1u << (n))
enum {
    IN_PROGRAM = BIT(0),
    IN_FUNCTION = BIT(1),
    IN_BLOCK = BIT(2),
    OUTSIDE_POUS = BIT(3),
    IN_METHOD = BIT(4),
    IN_CLASS = BIT(5),
    NOWHERE = BIT(6),
    IN_POUS = IN_PROGRAM | IN_FUNCTION | IN_BLOCK | IN_METHOD,
};

static const uint8_t section_places[ST_TAG_COUNT] = {
    [ST_TAG_VAR] = IN_POUS | IN_CLASS,
    [ST_TAG_VAR_INPUT] = IN_POUS,
    [ST_TAG_VAR_OUTPUT] = IN_POUS,
    [ST_TAG_VAR_IN_OUT] = IN_POUS,
    [ST_TAG_VAR_TEMP] = IN_POUS,
    [ST_TAG_VAR_STAT] = IN_POUS,
    [ST_TAG_VAR_EXTERNAL] = IN_POUS | IN_CLASS,
    [ST_TAG_VAR_INST] = IN_METHOD,
    [ST_TAG_VAR_GLOBAL] = IN_PROGRAM | OUTSIDE_POUS,
    [ST_TAG_VAR_ACCESS] = IN_PROGRAM,
};

static unsigned place_of(const struct record *owner)
{
    if (!owner || owner->pou->kind == ST_NODE_CONFIGURATION)
        return OUTSIDE_POUS;
    const struct pou *pou = owner->pou;
    if (pou_is_routine(pou))
        return pou->owner ? IN_METHOD : IN_FUNCTION;
    if (pou_is_class(pou))
        return pou->kind == ST_NODE_CLASS ? IN_CLASS : IN_BLOCK;
    return pou->kind == ST_NODE_PROGRAM ? IN_PROGRAM : NOWHERE;
}

static enum storage default_storage(const struct record *owner)
{
    if (owner && !owner->pou)
        return STORAGE_FIELD;
    unsigned place = place_of(owner);
    return place & (IN_FUNCTION | IN_METHOD) ? STORAGE_LOCAL
           : place & (IN_BLOCK | IN_CLASS)   ? STORAGE_FIELD
                                             : STORAGE_STATIC;
}

/* Without a type, the variable takes it from its declaration on first use. */
struct variable *variable_new(struct checker *c, struct record *owner, struct name name,
                              st_span span, const struct type *type)
{
    struct sema *sema = c->sema;
    struct variable *variable = ARENA_NEW(sema->arena, struct variable);
    variable->symbol = (struct symbol){SYMBOL_VARIABLE, name, span, 0};
    variable->scope = c->scope;
    variable->owner = owner;
    variable->id = sema->variable_count++;
    variable->storage = default_storage(owner);
    variable->section = ST_TAG_VAR;
    variable->type = type;
    variable->type_state = variable->initial_state = type ? RESOLVED : UNRESOLVED;
    if (owner) {
        variable->position = owner->variables.count;
        VEC_PUSH(sema->arena, &owner->variables, variable);
    }
    return variable;
}

static struct variable *hidden_variable(struct checker *c, struct record *owner, struct name name,
                                        st_span span)
{
    struct variable *variable = variable_new(c, owner, name, span, &type_bool);
    variable->is_hidden = true;
    return variable;
}

static void declare_edge(struct checker *c, struct variable *input, const st_node *modifier)
{
    if (input->section != ST_TAG_VAR_INPUT || input->storage == STORAGE_LOCAL) {
        report(c, DIAG_INVALID_DECLARATION, span_of(c, modifier),
               "only an input of a function block or a program can be %s",
               st_tag_spelling(modifier->tag));
        return;
    }
    struct edge *edge = input->edge = ARENA_NEW(c->sema->arena, struct edge);
    edge->rising = modifier->tag == ST_TAG_R_EDGE;
    edge->memory = hidden_variable(c, input->owner, name_of("__edge"), input->symbol.span);
    edge->value = hidden_variable(c, input->owner, input->symbol.name, input->symbol.span);
    edge->value->storage = STORAGE_LOCAL;
    edge->value->section = ST_TAG_VAR_INPUT;
}

/* Actions share the VAR_TEMP of their block, which is then stored, and reset by the body. */
static bool has_action(struct record *record)
{
    if (!record->knows_actions) {
        FOR_EACH_CHILD (item, record->node)
            record->has_action |= item->kind == ST_NODE_ACTION;
        record->knows_actions = true;
    }
    return record->has_action && record->pou->kind != ST_NODE_FUNCTION;
}

static void apply_section(struct variable *variable, const st_node *block, bool constant)
{
    bool in_pou = block->kind == ST_NODE_VAR_BLOCK && (!variable->owner || variable->owner->pou);
    st_tag section = in_pou ? block->tag : ST_TAG_NONE;
    variable->section = section;
    variable->is_constant = constant;
    for (const st_node *part = block->first; part && part->kind == ST_NODE_MODIFIER;
         part = part->next)
        if (part->tag >= ST_TAG_PUBLIC && part->tag <= ST_TAG_INTERNAL)
            variable->access = part->tag;
    variable->by_reference = section == ST_TAG_VAR_IN_OUT;
    if (section == ST_TAG_VAR_STAT || section == ST_TAG_VAR_EXTERNAL ||
        (constant && !section_is_parameter(section)))
        variable->storage = STORAGE_STATIC;
    else if (section == ST_TAG_VAR_TEMP && !has_action(variable->owner))
        variable->storage = STORAGE_LOCAL;
}

/* One of the two was probably meant to have another name, and its uses say nothing new. */
static void doubt_namesake(struct record *owner, const struct variable *variable)
{
    struct variable *other = name_map_get(&owner->names, variable->symbol.name);
    other->is_doubtful = owner->is_partial = true;
}

static struct variable *declare_variable(struct checker *c, struct record *owner,
                                         const st_node *block, const st_node *node,
                                         const st_node *name, bool constant)
{
    /* A VAR_INST is part of the instance, though only its method knows the name. */
    bool is_lent = block->tag == ST_TAG_VAR_INST && owner->pou;
    struct record *holder = is_lent ? &owner->pou->owner->record : owner;
    struct variable *variable = variable_new(c, holder, name_at(c, name), span_of(c, name), NULL);
    variable->node = node;
    variable->is_hidden = is_lent;
    variable->is_doubtful = node->repaired;
    apply_section(variable, block, constant);
    if (variable->section == ST_TAG_VAR_GLOBAL || !owner)
        declare_global(c, variable);
    else if (!declare_symbol(c, &owner->names, &variable->symbol))
        doubt_namesake(owner, variable);
    return variable;
}

/* `part` is the first one after the declaration's names. */
static void apply_parts(struct checker *c, struct variable *variable, const st_node *part)
{
    for (; part; part = part->next) {
        if (part->role == ST_ROLE_ADDRESS && part->kind == ST_NODE_NAME)
            declare_overlay(c, variable, part);
        else if (part->role == ST_ROLE_ADDRESS)
            locate_variable(c, variable, part);
        else if (part->tag == ST_TAG_R_EDGE || part->tag == ST_TAG_F_EDGE)
            declare_edge(c, variable, part);
    }
}

/* `AT %IX0.1 : BOOL` gives the address a type and an initial value, but no name. */
static void declare_unnamed(struct checker *c, const st_node *node, const st_node *address)
{
    struct name name = text_at(c, span_of(c, address));
    struct variable *variable = variable_new(c, NULL, name, span_of(c, address), NULL);
    variable->node = node;
    variable->is_hidden = true;
    locate_variable(c, variable, address);
    VEC_PUSH(c->sema->arena, &c->sema->globals, variable);
}

static bool section_is_allowed(struct checker *c, const struct record *owner, const st_node *block)
{
    if ((owner && !owner->pou) || (section_places[block->tag] & place_of(owner)))
        return true;
    const char *section = st_tag_spelling(block->tag);
    st_span keyword = {c->source->file, block->start, block->start + (uint32_t)strlen(section)};
    report(c, DIAG_INVALID_DECLARATION, keyword, "a %s section cannot stand here", section);
    return false;
}

/* `block` is a VAR_BLOCK or a STRUCT_TYPE. Globals outside any POU have no owner. */
void declare_variables(struct checker *c, struct record *owner, const st_node *block)
{
    bool allowed = section_is_allowed(c, owner, block);
    if (owner)
        owner->is_partial |= block->repaired || !allowed;
    if (!owner || block->tag == ST_TAG_VAR_GLOBAL)
        c->sema->lost_declarations |= block->repaired || !allowed;
    if (!allowed || block->tag == ST_TAG_VAR_ACCESS)
        return;

    const st_node *modifier = node_modifier(block, ST_TAG_CONSTANT);
    if (modifier && block->tag == ST_TAG_VAR_OUTPUT &&
        !dialect_allows(c->dialect, EXTENSION_VENDOR_NAME))
        report(c, DIAG_INVALID_DECLARATION, span_of(c, modifier), "an output cannot be CONSTANT");

    bool constant = modifier && block->tag != ST_TAG_VAR_OUTPUT;
    FOR_EACH_CHILD (node, block) {

        if (node->kind != ST_NODE_VAR_DECL)
            continue;
        struct checker inner = *c;
        if (node->repaired)
            inner.diags = NULL;
        if (node->first && node->first->kind == ST_NODE_ADDRESS)
            declare_unnamed(&inner, node, node->first);
        struct variable *first = NULL;
        const st_node *parts = node->first;
        while (parts && parts->role == ST_ROLE_NAME)
            parts = parts->next;
        for (const st_node *name = node->first; name != parts; name = name->next) {
            if (name->kind != ST_NODE_NAME)
                continue;
            struct variable *variable =
                declare_variable(&inner, owner, block, node, name, constant);
            apply_parts(&inner, variable, parts);
            variable->first_of_list = first;
            first = first ? first : variable;
        }
    }
}

static struct variable *declared_flag(const struct pou *pou, const char *name, st_tag section)
{
    struct variable *variable = name_map_get(&pou->record.names, name_of(name));
    bool takes_role = pou->scope.file->source->dialect->declared_en_gates;
    return takes_role && variable && variable->section == section ? variable : NULL;
}

/* The result, or the value that a setter is given. */
static void declare_namesake(struct checker *c, struct pou *pou, const st_node *header)
{
    struct name name = name_at(c, node_child(header, ST_ROLE_NAME));
    struct variable *variable = variable_new(c, &pou->record, name, pou->symbol.span, NULL);
    variable->node = header;
    variable->initial_state = RESOLVED;
    variable->section = pou->kind == ST_NODE_SETTER ? ST_TAG_VAR_INPUT : ST_TAG_NONE;
    if (pou->kind != ST_NODE_SETTER)
        pou->result = variable;
    struct symbol *other = name_map_add(c->sema->arena, &pou->record.names, name, variable);
    if (other && !((struct variable *)other)->is_doubtful)
        report(c, DIAG_DUPLICATE_NAME, other->span,
               "'%.*s' is the routine's own name, which stands for its result",
               NAME_ARGS(other->name));
}

/* `header` has the POU's name and type; an accessor's are its property's. */
void declare_implicit_variables(struct checker *c, struct pou *pou, const st_node *header)
{
    struct record *record = &pou->record;
    if (pou_is_routine(pou) && node_child(header, ST_ROLE_TYPE))
        declare_namesake(c, pou, header);

    if (pou->owner || pou->kind == ST_NODE_CLASS || pou->kind == ST_NODE_INTERFACE)
        return;

    pou->en = declared_flag(pou, "EN", ST_TAG_VAR_INPUT);
    pou->eno = declared_flag(pou, "ENO", ST_TAG_VAR_OUTPUT);
    if (pou->eno) {
        pou->eno->is_used = true;
    } else if (!name_map_get(&record->names, name_of("ENO"))) {
        pou->eno = hidden_variable(c, record, name_of("ENO"), pou->symbol.span);
        pou->eno->section = ST_TAG_VAR_OUTPUT;
        declare_symbol(c, &record->names, &pou->eno->symbol);
    }
}

static const struct type *bind_external(struct checker *c, struct variable *external,
                                        const struct type *type)
{
    struct checker outside = *c;
    outside.scope = c->scope->parent;
    struct symbol *found = lookup(&outside, external->symbol.name, WANT_VALUE);
    if (!found || found->kind != SYMBOL_VARIABLE) {
        if (!c->sema->lost_declarations)
            diag_help(report(c, DIAG_UNDECLARED_NAME, external->symbol.span,
                             "there is no global variable '%.*s'",
                             NAME_ARGS(external->symbol.name)),
                      "a VAR_EXTERNAL refers to a VAR_GLOBAL of the same name");
        return &type_error;
    }

    struct variable *global = external->global = (struct variable *)found;
    FOR_EACH_CHILD (name, external->node)
        if (name->start == external->symbol.span.start) {
            mention(c, name, found);
            mention_use(c, name->end, ST_USE_NAME);
        }
    const struct type *global_type = variable_type(c->sema, global);
    st_diag *diag = NULL;
    if (!types_equal(type, global_type))
        diag = report(c, DIAG_TYPE_MISMATCH, external->symbol.span,
                      "'%.*s' is %s here, but the global is %s", NAME_ARGS(found->name),
                      type_name(c, type), type_name(c, global_type));
    else if (global->is_constant && !external->is_constant)
        require_extension(c, EXTENSION_EXTERNAL_CONSTANT, external->symbol.span);
    diag_note(diag, found->span, "the global is declared here");
    return global_type;
}

/* The names of one declaration share its type, so that an inline type is made once. */
static const struct type *declared_type(struct checker *c, const struct variable *variable)
{
    if (variable->is_doubtful)
        return &type_error;
    if (variable->overlay && variable == variable->overlay->bytes)
        return overlay_bytes_type(c, variable->overlay);
    if (variable->node->kind == ST_NODE_DATA_BLOCK)
        return data_block_type(c, variable);
    if (variable->first_of_list && variable->section != ST_TAG_VAR_EXTERNAL)
        return variable_type(c->sema, variable->first_of_list);
    const st_node *type = node_child(variable->node, ST_ROLE_TYPE);
    const st_node *value = node_child(variable->node, ST_ROLE_VALUE);
    return !type && value && variable->is_constant ? type_of_constant(c, value)
                                                   : resolve_type(c, type);
}

const struct type *variable_type(struct sema *sema, struct variable *variable)
{
    if (variable->type_state == RESOLVED)
        return variable->type;

    bool is_result = variable->node->kind != ST_NODE_VAR_DECL;
    struct checker c = checker_for_declaration(sema, variable->scope,
                                               is_result ? node_child(variable->node, ST_ROLE_TYPE)
                                                         : variable->node);
    if (variable->type_state == RESOLVING) {
        report(&c, DIAG_CIRCULAR_DEFINITION, variable->symbol.span,
               "the type of '%.*s' depends on itself", NAME_ARGS(variable->symbol.name));
        return &type_error;
    }
    if (!enter(&c, variable->symbol.span))
        return &type_error;
    variable->type_state = RESOLVING;
    const struct type *type = declared_type(&c, variable);
    if (variable->section == ST_TAG_VAR_EXTERNAL)
        type = bind_external(&c, variable, type);
    leave(&c);

    /* A generic parameter holds the address of its argument already. */
    if (is_parameter(variable) && type_is_generic(type)) {
        variable->section = ST_TAG_VAR_INPUT;
        variable->by_reference = false;
    }
    if (keeps_own_copy(variable, type))
        variable->by_reference = false;
    /* An open array has no size to be copied into, so it is always the caller's own. */
    if (type->is_open && variable->storage == STORAGE_LOCAL &&
        (variable->section == ST_TAG_VAR_INPUT || variable->section == ST_TAG_VAR_OUTPUT)) {
        variable->by_reference = true;
        variable->is_constant |= variable->section == ST_TAG_VAR_INPUT;
    }
    if (type->is_open && !variable->by_reference) {
        report(&c, DIAG_INVALID_DECLARATION, variable->symbol.span,
               "ARRAY[*] is only for a VAR_IN_OUT, or an input or output of a function");
        type = &type_error;
    } else if (type->kind == TYPE_VOID && !is_result) {
        report(&c, DIAG_INVALID_DECLARATION, variable->symbol.span, "a variable cannot be VOID");
        type = &type_error;
    }
    variable->type = type;
    variable->type_state = RESOLVED;
    return type;
}

/* An object that is only a home for methods is often made for one call. */
static bool relies_on_memory(const struct record *record)
{
    bool has_state = false;
    for (uint32_t i = 0; i < record->variables.count; i++)
        has_state |= record->variables.items[i]->section == ST_TAG_VAR &&
                     record->variables.items[i]->storage == STORAGE_FIELD;
    return has_state && record->pou->kind == ST_NODE_FUNCTION_BLOCK &&
           (record->pou->is_built_in || (record->member_list.count == 0 && !record->base));
}

void check_variable(struct sema *sema, struct variable *variable)
{
    const struct type *type = variable_type(sema, variable);
    if (!variable->node)
        return;
    struct checker c = checker_for_declaration(sema, variable->scope, variable->node);
    st_span span = variable->symbol.span;
    if (!type_complete(&c, type, span)) {
        variable->type = &type_error;
        return;
    }
    variable_initial(sema, variable);

    if (type->kind == TYPE_STRING && type->scalar == SCALAR_U8 &&
        variable->storage == STORAGE_FIELD && !variable->by_reference && variable->owner->pou &&
        syntax_attribute(NULL, c.scope->file, variable->node->start, "instance-path"))
        sema->has_paths = variable->holds_path = true;
    if (variable->edge && type->kind != TYPE_BOOL)
        report(&c, DIAG_INVALID_DECLARATION, span, "an edge input must be a BOOL");
    if (variable->location)
        fit_location(&c, variable, variable->location);
    if (variable->overlay && variable == variable->overlay->view)
        check_overlay(&c, variable->overlay);
    if (type->holds_instance &&
        (variable->location || (variable->owner && variable->owner->overlaps)))
        report(&c, DIAG_INVALID_DECLARATION, span,
               "an instance cannot share its bytes with other variables");
    if (!type_is_block(type_innermost(type)) || variable->by_reference ||
        variable->section == ST_TAG_VAR_EXTERNAL)
        return;
    if (type_innermost(type)->record->pou->is_abstract)
        report(&c, DIAG_ABSTRACT, span, "%s is ABSTRACT, so it can have no instances",
               type_innermost(type)->record->type->name);
    else if (variable->is_constant && variable->storage == STORAGE_STATIC)
        report(&c, DIAG_INVALID_DECLARATION, span, "a function block instance cannot be CONSTANT");
    else if (variable_is_temporary(variable) && variable->section != ST_TAG_VAR_INPUT &&
             relies_on_memory(type_innermost(type)->record))
        diag_help(report(&c,
                         dialect_allows(c.dialect, EXTENSION_TEMPORARY_INSTANCE)
                             ? DIAG_TEMPORARY_INSTANCE
                             : DIAG_INVALID_DECLARATION,
                         span,
                         "the instance '%.*s' starts afresh on every call, so it never remembers",
                         NAME_ARGS(variable->symbol.name)),
                  "declare it in the VAR section of a function block or a program");
}
