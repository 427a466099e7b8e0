/* The lexer, the parser with its repairs, and the formatter, in each dialect. */
#include "base/random.h"
#include "tools.h"

static st_walk require_located(const st_node *node, size_t depth, void *tree)
{
    (void)depth;
    st_span span = st_node_span(node);
    REQUIRE(span.start <= span.end && st_node_text(tree, node).length == span.end - span.start,
            "the %s at %u..%u is not in the text", st_node_kind_name(st_node_get_kind(node)),
            span.start, span.end);
    st_node_name(tree, node);
    return ST_WALK_CONTINUE;
}

static void require_ordered_tokens(st_tree *tree)
{
    const st_token *tokens = NULL;
    size_t count = 0;
    REQUIRE_OK(st_tree_tokens(&tokens, &count, tree));
    for (size_t i = 0; i < count; i++) {
        st_span span = tokens[i].span;
        REQUIRE(span.start < span.end && (i == 0 || tokens[i - 1].span.end <= span.start) &&
                    st_tree_text(tree, span).length == span.end - span.start,
                "the token at %u..%u is out of place", span.start, span.end);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    for (const struct part *part = input.parts; part < input.parts + input.count; part++) {
        st_tree *tree = NULL;
        st_dialect dialect = random_below(&input.random, ST_DIALECT_SCL + 1);
        REQUIRE_OK(st_tree_parse(&tree, part->name, part->text, part->length, dialect));
        st_node_walk(st_tree_root(tree), require_located, tree);
        require_ordered_tokens(tree);
        st_tree_free(tree);
    }
    st_project *project = input_project(&input);
    REQUIRE_OK(st_project_check_syntax(project, NULL));
    require_sound_diags(project);
    try_format(project, &input.random);
    st_project_free(project);
    input_free(&input);
    return 0;
}
