#include "stage/describe.h"

#include <jansson.h>
#include <string.h>

#include "base/version.h"
#include "text/json_texts.h"

enum { HELP_INDENT = 26, HELP_WIDTH = 80 };

static const struct {
    const char *name, *value;
} types[] = {
    [OPTION_FLAG] = { "flag", NULL },       [OPTION_INTEGER] = { "integer", "N" },
    [OPTION_REAL] = { "real", "X" },        [OPTION_DURATION] = { "duration", "D" },
    [OPTION_CHOICE] = { "choice", "NAME" }, [OPTION_TEXT] = { "text", "TEXT" },
    [OPTION_PATH] = { "path", "FILE" },     [OPTION_TEXTS] = { "texts", "TEXT" },
    [OPTION_PATHS] = { "paths", "FILE" },
};

/* "-o, --output FILE" */
static char *option_form(const struct option_spec *spec)
{
    GString *form = g_string_new(NULL);

    if (spec->letter)
        g_string_append_printf(form, "-%c, ", spec->letter);
    g_string_append_printf(form, "%s%s", spec->operand ? "" : "--", spec->name);
    if (!spec->operand && spec->type != OPTION_FLAG)
        g_string_append_printf(form, " %s", spec->value ? spec->value : types[spec->type].value);
    return g_string_free(form, FALSE);
}

static char *option_meaning(const struct option_spec *spec)
{
    GString *meaning = g_string_new(spec->help);
    g_autofree char *range = option_range(spec);
    g_autofree char *choices = spec->choices ? g_strjoinv(", ", (char **)spec->choices) : NULL;
    const char *facts[][2] = {
        { "", range ? range : choices },
        { "default ", spec->fallback },
        { "", option_repeats(spec) && !spec->operand ? "may be repeated" : NULL },
    };
    size_t count = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i][1])
            g_string_append_printf(meaning, "%s%s%s", count++ ? "; " : " (", facts[i][0],
                                   facts[i][1]);
    return g_string_free(g_string_append(meaning, count ? ")" : ""), FALSE);
}

static char *synopsis(const GArray *options)
{
    GString *text = g_string_new("[OPTION...]");

    for (size_t i = 0; i < options->len; i++) {
        const struct option_spec *spec = options_at(options, i)->spec;
        g_autofree char *form = option_form(spec);

        if (spec->operand || spec->required)
            g_string_append_printf(text, " %s%s%s%s", spec->required ? "" : "[",
                                   form + (spec->letter ? strlen("-o, ") : 0),
                                   option_repeats(spec) ? "..." : "", spec->required ? "" : "]");
    }
    return g_string_free(text, FALSE);
}

static void print_wrapped(FILE *out, const char *text, size_t column)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    for (char **word = words; *word; word++) {
        if (column + 1 + strlen(*word) > HELP_WIDTH || (word == words && column >= HELP_INDENT)) {
            fputc('\n', out);
            column = 0;
        }
        column += (size_t)fprintf(out, "%*s%s", MAX(1, HELP_INDENT - (int)column), "", *word);
    }
    fputc('\n', out);
}

void describe_help(FILE *out, const char *name, const char *summary, const GArray *options)
{
    g_autofree char *usage = synopsis(options);

    fprintf(out, "%s - %s\n\nUsage: %s %s\n\n", name, summary, name, usage);
    for (size_t i = 0; i < options->len; i++) {
        g_autofree char *form = option_form(options_at(options, i)->spec);
        g_autofree char *meaning = option_meaning(options_at(options, i)->spec);

        print_wrapped(out, meaning, (size_t)fprintf(out, "  %s", form));
    }
    fprintf(out, "\nExamples and details: man %.*s\n", (int)strcspn(name, " "), name);
}

static void print_scdoc(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    for (const char *at = text; *at; at++) {
        if (strchr("*_\\", *at) || (at == text && strchr("-[|:.#`", *at)))
            fputc('\\', out);
        fputc(*at, out);
    }
    fputs(after, out);
}

void describe_man(FILE *out, const char *name, const char *summary, const GArray *options)
{
    g_autofree char *usage = synopsis(options);

    fprintf(out, "# NAME\n\n%s - ", name);
    print_scdoc(out, "", summary, "\n\n# SYNOPSIS\n\n");
    print_scdoc(out, "*", name, "* ");
    print_scdoc(out, "", usage, "\n\n# OPTIONS\n\n");
    for (size_t i = 0; i < options->len; i++) {
        g_autofree char *form = option_form(options_at(options, i)->spec);
        g_autofree char *meaning = option_meaning(options_at(options, i)->spec);

        print_scdoc(out, "*", form, "*\n");
        print_scdoc(out, "\t", meaning, "\n\n");
    }
}

void describe_bash(FILE *out, const char *name, const GArray *options)
{
    g_autoptr(GString) flags = g_string_new(NULL);
    g_autoptr(GString) operands = g_string_new(NULL);

    fprintf(out, "_ethoduct_%s() {\n    local words\n    case $3:$2 in\n", name);
    for (size_t i = 0; i < options->len; i++) {
        const struct option_spec *spec = options_at(options, i)->spec;
        g_autofree char *choices = spec->choices ? g_strjoinv(" ", (char **)spec->choices) : NULL;

        if (!spec->operand)
            g_string_append_printf(flags, " --%s", spec->name);
        if (choices && spec->operand)
            g_string_append_printf(operands, " %s", choices);
        else if (choices)
            fprintf(out, "    --%s:*) words='%s' ;;\n", spec->name, choices);
    }
    fprintf(out,
            "    *:-*) words='%s' ;;\n    *) words='%s' ;;\n    esac\n"
            "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
            "complete -o default -F _ethoduct_%s %s\n",
            flags->str, operands->str, name, name);
}

void describe_json(FILE *out, const struct stage_spec *spec, const GArray *options)
{
    static const char *const kinds[] = { "filter", "source", "sink" };
    json_t *list = json_array();

    for (size_t i = 0; i < options->len; i++) {
        const struct option_spec *option = options_at(options, i)->spec;

        json_array_append_new(
            list, json_pack("{ss ss ss ss? so sb sb}", "name", option->name, "type",
                            types[option->type].name, "help", option->help, "default",
                            option->fallback, "choices",
                            option->choices ? json_texts(option->choices, SIZE_MAX) : json_null(),
                            "operand", option->operand, "required", option->required));
    }

    json_auto_t *json =
        json_pack("{ss ss ss ss so ss? sb so}", "name", spec->name, "version", ETHODUCT_VERSION,
                  "summary", spec->summary, "kind", kinds[spec->kind], "accepts",
                  spec->accepts ? json_texts(spec->accepts, SIZE_MAX) : json_null(), "produces",
                  spec->produces, "several_inputs", spec->several_inputs, "options", list);

    json_dumpf(json, out, JSON_INDENT(2));
    fputc('\n', out);
}
