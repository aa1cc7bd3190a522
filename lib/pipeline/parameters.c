#include "pipeline/parameters.h"

#include <string.h>

enum { MAX_EXPANDED_BYTES = 16 << 20 };

bool switch_parse(const char *text, bool *on)
{
    static const char *const words[] = { "false", "true", "no", "yes", "off", "on" };

    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    return false;
}

bool parameter_add_value(struct parameter *parameter, const char *text, GError **error)
{
    bool on = *text;

    if (on && parameter->flag && !switch_parse(text, &on))
        return fail_usage(error, "%s must be true or false, not '%s'", parameter->name, text);
    if (parameter->values->len && !parameter->many)
        return fail_usage(error, "%s takes one value, but has '%s' and '%s'", parameter->name,
                          (char *)parameter->values->pdata[0], text);
    if (on)
        g_ptr_array_add(parameter->values, g_strdup(parameter->flag ? "true" : text));
    return true;
}

static bool refuse_name(const struct pipeline *pipeline, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < pipeline->parameters->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((struct parameter *)pipeline->parameters->pdata[i])->name);
    return fail_usage(error, "%s has no parameter '%s'; it has %s", pipeline->name, name,
                      names->len ? names->str : "none");
}

static bool add_option(struct pipeline *pipeline, char *name, const char *value, GError **error)
{
    char *option = strchr(name, '.');

    *option++ = '\0';

    struct stage_entry *stage = pipeline_stage(pipeline, name);

    if (!stage || !*option)
        return fail_usage(error, "%s has no stage '%s' to give --%s to; ethoduct graph shows them",
                          pipeline->name, name, option);
    g_ptr_array_add(stage->added_options, strcmp(value, "true") == 0
                                              ? g_strconcat("--", option, NULL)
                                              : g_strconcat("--", option, "=", value, NULL));
    return true;
}

bool parameters_assign(struct pipeline *pipeline, const char *argument, GError **error)
{
    size_t length = strspn(argument, PARAMETER_LETTERS "-.");
    bool named = argument[length] == '=';
    g_autofree char *name = g_strndup(argument, length);
    const char *value = named ? argument + length + 1 : argument;

    if (named && strchr(name, '.'))
        return add_option(pipeline, name, value, error);

    struct parameter *first = pipeline->parameters->len ? pipeline->parameters->pdata[0] : NULL;
    struct parameter *parameter = named ? pipeline_parameter(pipeline, name) : first;

    if (named && !parameter)
        return refuse_name(pipeline, name, error);
    if (!parameter || (!named && !parameter->many && !parameter->required))
        return fail_usage(error, "unexpected argument '%s'; write NAME=VALUE", argument);
    if (!parameter->assigned)
        g_ptr_array_set_size(parameter->values, 0);
    parameter->assigned = true;
    return parameter_add_value(parameter, value, error);
}

/* Moves the text up to the next $name or ${name} into `plain`, and returns the name, or NULL. */
static char *next_reference(const char **at, GString *plain)
{
    for (; **at; ++*at) {
        if (**at == '$') {
            bool braced = (*at)[1] == '{';
            const char *name = *at + 1 + braced;
            size_t length = strspn(name, PARAMETER_LETTERS);

            if (g_ascii_isalpha(*name) && (!braced || name[length] == '}')) {
                *at = name + length + braced;
                return g_strndup(name, length);
            }
            *at += (*at)[1] == '$';
        }
        g_string_append_c(plain, **at);
    }
    return NULL;
}

static bool follows_option(const struct phrase *phrase, size_t index)
{
    const char *before = index ? phrase->words[index - 1] : "";

    return before[0] == '-' && before[strspn(before, "-")] && !strchr(before, '=');
}

static bool check_word(struct pipeline *pipeline, const struct phrase *phrase, size_t index,
                       GError **error)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    const struct parameter *several = NULL;

    for (const char *at = phrase->words[index];;) {
        g_autofree char *name = next_reference(&at, plain);

        if (!name)
            return true;
        if (strcmp(name, "here") == 0)
            continue;

        struct parameter *parameter = pipeline_parameter(pipeline, name);

        if (!parameter)
            return fail_at(error, phrase->place,
                           "unknown parameter $%s; declare it under parameters, or write $$ for a "
                           "dollar sign",
                           name);
        if (parameter->many && several && several != parameter)
            return fail_at(error, phrase->place, "$%s and $%s both take many values, in one word",
                           several->name, name);
        several = parameter->many ? parameter : several;
        parameter->used = true;
    }
}

bool parameters_check(struct pipeline *pipeline, const char *path, GError **error)
{
    for (guint s = 0; s < pipeline->stages->len; s++)
        for (size_t key = 0; key < KEY_COUNT; key++) {
            GPtrArray *phrases = ((struct stage_entry *)pipeline->stages->pdata[s])->phrases[key];

            for (guint p = 0; phrases && p < phrases->len; p++)
                for (size_t w = 0; ((struct phrase *)phrases->pdata[p])->words[w]; w++)
                    if (!check_word(pipeline, phrases->pdata[p], w, error))
                        return false;
        }
    for (guint i = pipeline->parameters->len; i-- > 0;) {
        const struct parameter *parameter = pipeline->parameters->pdata[i];

        if (!parameter->used && strcmp(parameter->place.file, path) == 0)
            return fail_at(error, parameter->place, "no stage uses the parameter $%s",
                           parameter->name);
        if (!parameter->used)
            g_ptr_array_remove_index(pipeline->parameters, i);
    }
    return true;
}

/* One word on its way: its text for the value number `turn` of a parameter that takes many. */
struct word {
    GString *text;
    size_t turn, turns;
    const struct parameter *lacking;
};

static void put_value(const struct expansion *expansion, const struct parameter *parameter,
                      struct word *word)
{
    GString *text = word->text;

    if (parameter->values->len > 1)
        word->turns = parameter->values->len;
    if (!parameter->values->len && parameter->required && expansion->missing == MISSING_SHOWN)
        g_string_append_printf(text, "$%s", parameter->name);
    else if (!parameter->values->len)
        word->lacking = word->lacking && word->lacking->required ? word->lacking : parameter;
    else if (parameter->flag && text->str[0] == '-' && text->str[text->len - 1] == '=')
        g_string_truncate(text, text->len - 1);
    else
        g_string_append(text, parameter->values->pdata[parameter->many ? word->turn : 0]);
}

static void fill_word(const struct expansion *expansion, const struct phrase *phrase, size_t index,
                      struct word *word)
{
    g_string_truncate(word->text, 0);
    for (const char *at = phrase->words[index]; word->text->len <= MAX_EXPANDED_BYTES;) {
        g_autofree char *name = next_reference(&at, word->text);

        if (!name)
            return;

        const struct parameter *parameter = pipeline_parameter(expansion->pipeline, name);
        g_autofree char *here = parameter ? NULL : g_path_get_dirname(phrase->place.file);

        if (parameter)
            put_value(expansion, parameter, word);
        else
            g_string_append(word->text, here);
    }
}

static bool leave_out(struct expansion *expansion, const struct phrase *phrase, size_t index,
                      const struct parameter *lacking, GPtrArray *words, GError **error)
{
    if (lacking->required && expansion->missing == MISSING_REFUSED)
        return fail_usage(error, "%s needs %s=VALUE%s%s", expansion->pipeline->name, lacking->name,
                          lacking->help ? ": " : "", lacking->help ? lacking->help : "");
    expansion->left_out |= lacking->required;
    if (!follows_option(phrase, index))
        return true;
    if (!lacking->required)
        return fail_at(error, phrase->place,
                       "$%s has no value, which would leave %s alone; write --OPTION=$%s, which is "
                       "left out as a whole",
                       lacking->name, phrase->words[index - 1], lacking->name);
    g_ptr_array_set_size(words, MAX((int)words->len - 1, 0));
    return true;
}

static bool expand_word(struct expansion *expansion, const struct phrase *phrase, size_t index,
                        GPtrArray *words, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (struct word word = { .text = text, .turns = 1 }; word.turn < word.turns; word.turn++) {
        fill_word(expansion, phrase, index, &word);
        if ((expansion->bytes += text->len + 8) > MAX_EXPANDED_BYTES)
            return fail_at(error, phrase->place, "the commands are over the limit of %d MiB",
                           MAX_EXPANDED_BYTES >> 20);
        if (word.lacking)
            return leave_out(expansion, phrase, index, word.lacking, words, error);

        bool is_operand = word.turn || !follows_option(phrase, index);

        if (is_operand && phrase->words[index][0] == '$' && text->str[0] == '-' && text->str[1] &&
            !g_ascii_isdigit(text->str[1]))
            return fail_at(error, phrase->place,
                           "the value '%s' would be taken for an option; for a file, write ./%s",
                           text->str, text->str);
        g_ptr_array_add(words, g_strdup(text->str));
    }
    return true;
}

bool parameters_expand(struct expansion *expansion, const struct phrase *phrase, GPtrArray *words,
                       GError **error)
{
    for (size_t i = 0; phrase->words[i]; i++)
        if (!expand_word(expansion, phrase, i, words, error))
            return false;
    return true;
}
