/* TwinCAT's objects: .TcPOU, .TcDUT, .TcGVL, .TcIO and .TcTTO. Each declaration and each body is ST
 * in an element of its own, without the keywords that would join them. */
#include "base/literal.h"
#include "forms/reading.h"

/* An editor for networks shows the same ones in any of three languages, and saves the choice. */
static st_tag network_language(struct reading *r, const struct xml_element *networks)
{
    const struct xml_element *data = xml_child(xml_child(networks, "XmlArchive"), "Data");
    FOR_EACH_ELEMENT (setting, xml_first(data)) {
        if (!name_is(reading_string(r, xml_attribute(setting, "n")), "DefaultViewMode"))
            continue;
        struct name mode = reading_string(r, xml_content(&r->xml, setting));
        if (name_is(mode, "\"Ld\""))
            return ST_TAG_LD;
        if (name_is(mode, "\"Il\""))
            return ST_TAG_IL;
    }
    return ST_TAG_FBD;
}

static const struct xml_element *body_of(const struct xml_element *owner)
{
    return xml_first(xml_child(owner, "Implementation"));
}

static void read_body(struct reading *r, const struct xml_element *owner)
{
    const struct xml_element *body = body_of(owner);
    if (!body || xml_is(body, "ST"))
        compose_text(r, xml_content(&r->xml, body));
    else if (xml_is(body, "NWL"))
        compose_other_body(r, network_language(r, body), body->tag.start, body->tag.end);
    else
        compose_other_element(r, body);
}

/* Without BEGIN, a body that starts with a bracket would go on with the result's type. */
static void read_routine(struct reading *r, const struct xml_element *element,
                         struct xml_text declaration, const char *closer)
{
    compose_text(r, declaration);
    if (body_of(element))
        compose_end_of(r, "BEGIN", closer);
    read_body(r, element);
    compose_end_of(r, closer, closer);
}

/* Complains if it is absent or blank. */
static struct xml_text declaration_of(struct reading *r, const struct xml_element *element)
{
    struct xml_text text = xml_content(&r->xml, xml_child(element, "Declaration"));
    if (text.count == 0)
        reading_complain(r, reading_tag_span(r, element), "<%s> needs a <Declaration> with text",
                         element->name);
    return text;
}

static void read_property(struct reading *r, const struct xml_element *property,
                          struct xml_text declaration)
{
    compose_text(r, declaration);
    FOR_EACH_ELEMENT (accessor, property) {
        bool gets = xml_is(accessor, "Get");
        if (!gets && !xml_is(accessor, "Set"))
            continue;
        compose_opener(r, gets ? "GET" : "SET", accessor);
        read_routine(r, accessor, xml_content(&r->xml, xml_child(accessor, "Declaration")),
                     gets ? "END_GET" : "END_SET");
    }
    compose_keyword(r, "END_PROPERTY");
}

static void read_action(struct reading *r, const struct xml_element *action, struct xml_text name)
{
    compose_opener(r, "ACTION", action);
    compose_text(r, name);
    compose_keyword(r, ":");
    read_body(r, action);
    compose_keyword(r, "END_ACTION");
}

static void read_transition(struct reading *r, const struct xml_element *transition,
                            struct xml_text name)
{
    compose_transition_head(r, transition, name);
    if (xml_is(body_of(transition), "ST"))
        compose_condition(r, transition, name, xml_content(&r->xml, body_of(transition)));
    else
        read_body(r, transition);
    compose_keyword(r, "END_GET");
    compose_keyword(r, "END_PROPERTY");
}

static void read_members(struct reading *r, const struct xml_element *owner)
{
    FOR_EACH_ELEMENT (member, owner) {
        bool is_declared = xml_is(member, "Method") || xml_is(member, "Property");
        bool is_named = xml_is(member, "Action") || xml_is(member, "Transition");
        struct xml_text head = is_declared ? declaration_of(r, member)
                               : is_named  ? reading_need_attribute(r, member, "Name")
                                           : (struct xml_text){0};
        if (xml_is(member, "Folder"))
            read_members(r, member);
        else if (head.count == 0)
            continue;
        else if (xml_is(member, "Method"))
            read_routine(r, member, head, "END_METHOD");
        else if (xml_is(member, "Property"))
            read_property(r, member, head);
        else if (xml_is(member, "Action"))
            read_action(r, member, head);
        else
            read_transition(r, member, head);
    }
}

/* Only the declaration tells the kind of POU. A misspelt keyword is the parser's to report. */
static const char *closer_of(struct reading *r, struct xml_text declaration)
{
    words_open(&r->words, reading_join(r, declaration));
    struct token first = words_next(&r->words);
    if (first.kind == TK_FUNCTION_BLOCK)
        return "END_FUNCTION_BLOCK";
    struct name_guess guess = {.wanted = words_text(&r->words, first)};
    static const char *const closers[] = {"END_FUNCTION_BLOCK", "END_FUNCTION", "END_PROGRAM"};
    for (size_t i = 0; i < COUNT_OF(closers); i++) {
        const char *opener = closers[i] + strlen("END_");
        if (name_is(guess.wanted, opener))
            return closers[i];
        name_guess_offer(&guess, name_of(opener));
    }
    return guess.best.text ? guess.best.text - strlen("END_") : closers[0];
}

static void read_pou(struct reading *r, const struct xml_element *pou)
{
    struct xml_text declaration = declaration_of(r, pou);
    if (declaration.count == 0)
        return;
    bool is_interface = xml_is(pou, "Itf");
    if (is_interface)
        compose_text(r, declaration);
    else
        read_routine(r, pou, declaration, closer_of(r, declaration));
    read_members(r, pou);
    if (is_interface)
        compose_keyword(r, "END_INTERFACE");
}

static void read_cycle(struct reading *r, struct task_file *task, const struct xml_element *element)
{
    struct name text = reading_string(r, xml_content(&r->xml, element));
    wide_int microseconds = 0;
    if (literal_read_integer(&microseconds, text.text, text.length) == LITERAL_OK &&
        microseconds >= 0 && microseconds <= INT64_MAX / MICROSECOND)
        task->interval = (int64_t)microseconds * MICROSECOND;
    else
        reading_complain(r, reading_tag_span(r, element),
                         "a task's cycle is a whole number of microseconds, and not '%.*s'",
                         NAME_ARGS(text));
}

static void read_task(struct reading *r, const struct xml_element *element)
{
    struct xml_text name = reading_need_attribute(r, element, "Name");
    if (name.count == 0)
        return;
    struct task_file *task =
        reading_add_task(r, reading_string(r, name), reading_text_span(r, name));
    FOR_EACH_ELEMENT (child, element) {
        if (xml_is(child, "CycleTime"))
            read_cycle(r, task, child);
        if (xml_is(child, "Priority"))
            reading_set_priority(r, task, reading_string(r, xml_content(&r->xml, child)),
                                 reading_tag_span(r, child));
        if (!xml_is(child, "PouCall"))
            continue;
        struct xml_text program = xml_content(&r->xml, reading_need_child(r, child, "Name"));
        if (program.count > 0)
            VEC_PUSH(r->arena, &task->calls,
                     {reading_string(r, program), reading_text_span(r, program)});
    }
}

/* Returns false for an element that is no such object. */
static bool read_object(struct reading *r, const struct xml_element *object)
{
    if (xml_is(object, "POU") || xml_is(object, "Itf")) {
        read_pou(r, object);
    } else if (xml_is(object, "Task")) {
        read_task(r, object);
    } else if (xml_is(object, "DUT") || xml_is(object, "EnumerationTextList")) {
        compose_text(r, declaration_of(r, object));
    } else if (xml_is(object, "GVL")) {
        r->list_name = reading_string(r, reading_need_attribute(r, object, "Name"));
        compose_text(r, xml_content(&r->xml, reading_need_child(r, object, "Declaration")));
    } else {
        return false;
    }
    return true;
}

void twincat_read(struct reading *r)
{
    const struct xml_element *root = reading_root(r, "TcPlcObject", "a TwinCAT object");
    bool found = false;
    FOR_EACH_ELEMENT (object, root)
        found |= read_object(r, object);
    if (root && !found)
        reading_complain(r, reading_tag_span(r, root->first ? root->first : root),
                         "expected <POU>, <Itf>, <DUT>, <GVL> or <Task> in <TcPlcObject>");
}
