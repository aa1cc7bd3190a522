#include "stage/options.h"

#include <getopt.h>
#include <string.h>

#include "text/duration.h"
#include "text/number.h"

enum { FIRST_LONG_CODE = 256 };

static void clear_option(void *item)
{
    struct bound_option *option = item;

    if (option_repeats(option->spec))
        g_clear_pointer((char ***)option->field, g_free);
}

GArray *options_new(void)
{
    GArray *options = g_array_new(FALSE, TRUE, sizeof(struct bound_option));

    g_array_set_clear_func(options, clear_option);
    return options;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups are constant tables */
void options_bind(GArray *options, const struct option_spec *table, void *state)
{
    for (const struct option_spec *spec = table; spec && (spec->name || spec->group); spec++) {
        struct bound_option option = { .spec = spec, .field = (char *)state + spec->offset };

        if (spec->type == OPTION_GROUP)
            options_bind(options, spec->group, option.field);
        else
            g_array_append_val(options, option);
    }
}

char *option_range(const struct option_spec *spec)
{
    if (spec->max <= spec->min)
        return NULL;
    if (spec->type != OPTION_DURATION)
        return g_strdup_printf("%.15g to %.15g", spec->min, spec->max);

    g_autofree char *low = duration_describe((int64_t)(spec->min * 1e9));
    g_autofree char *high = duration_describe((int64_t)(spec->max * 1e9));

    return g_strdup_printf("%s to %s", low, high);
}

static bool refuse_value(const struct option_spec *spec, const char *text, const char *wanted,
                         const char *detail, GError **error)
{
    g_autofree char *excerpt = error_excerpt(text, strlen(text));

    return fail_usage(error, "%s%s must be %s%s, not '%s'", spec->operand ? "" : "--", spec->name,
                      wanted, detail, excerpt);
}

static bool set_number(const struct bound_option *option, const char *text, GError **error)
{
    const struct option_spec *spec = option->spec;
    size_t length = strlen(text);
    double value;

    if (spec->type == OPTION_DURATION) {
        if (!duration_parse(text, option->field))
            return refuse_value(spec, text, "a duration", " such as 2s, 500ms or 1.5min", error);
        value = seconds_of(*(int64_t *)option->field);
    } else if (!number_parse(text, length, '.', &value)) {
        return refuse_value(spec, text, "a number", "", error);
    } else if (spec->type == OPTION_REAL) {
        *(double *)option->field = value;
    } else if (!number_parse_scaled(text, length, '.', 0, option->field) ||
               (double)*(int64_t *)option->field != value) {
        return refuse_value(spec, text, "a whole number", "", error);
    }

    g_autofree char *range = option_range(spec);

    return !range || (value >= spec->min && value <= spec->max) ||
           refuse_value(spec, text, "from ", range, error);
}

static bool set_choice(const struct bound_option *option, const char *text, GError **error)
{
    const char *const *choices = option->spec->choices;

    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(choices[i], text) == 0) {
            *(int *)option->field = i;
            return true;
        }

    g_autofree char *list = g_strjoinv(", ", (char **)choices);

    return refuse_value(option->spec, text, "one of ", list, error);
}

static void append_text(char ***list, const char *text)
{
    size_t count = *list ? g_strv_length(*list) : 0;

    *list = g_renew(char *, *list, count + 2);
    (*list)[count] = (char *)text;
    (*list)[count + 1] = NULL;
}

static bool set_value(const struct bound_option *option, const char *text, GError **error)
{
    switch (option->spec->type) {
    case OPTION_FLAG:
        *(bool *)option->field = true;
        return true;
    case OPTION_CHOICE:
        return set_choice(option, text, error);
    case OPTION_TEXT:
    case OPTION_PATH:
        *(const char **)option->field = text;
        return true;
    case OPTION_TEXTS:
    case OPTION_PATHS:
        append_text(option->field, text);
        return true;
    default:
        return set_number(option, text, error);
    }
}

static struct bound_option *find_by_code(const GArray *options, int code)
{
    for (size_t i = 0; i < options->len; i++)
        if (code == FIRST_LONG_CODE + (int)i ||
            (code && code == options_at(options, i)->spec->letter))
            return options_at(options, i);
    return NULL;
}

static bool refuse_option(const GArray *options, const char *typed, GError **error)
{
    const struct bound_option *option = find_by_code(options, optopt);

    if (option)
        return fail_usage(error, "--%s %s", option->spec->name,
                          option->spec->type == OPTION_FLAG ? "takes no value" : "needs a value");
    return optopt ? fail_usage(error, "unknown option -%c", optopt)
                  : fail_usage(error, "unknown option %s", typed);
}

static bool parse_named(GArray *options, int argc, char **argv, GError **error)
{
    g_autofree struct option *table = g_new0(struct option, options->len + 1);
    g_autoptr(GString) letters = g_string_new(":");

    for (size_t i = 0, named = 0; i < options->len; i++) {
        const struct option_spec *spec = options_at(options, i)->spec;
        bool takes_value = spec->type != OPTION_FLAG;

        if (!spec->operand)
            table[named++] =
                (struct option){ spec->name, takes_value, NULL, FIRST_LONG_CODE + (int)i };
        if (spec->letter)
            g_string_append_printf(letters, "%c%s", spec->letter, takes_value ? ":" : "");
    }
    optind = 0; /* starts getopt afresh */
    for (int code; (code = getopt_long(argc, argv, letters->str, table, NULL)) != -1;) {
        struct bound_option *option = find_by_code(options, code);

        if (!option)
            return refuse_option(options, argv[optind - 1], error);
        option->given = optarg ? optarg : "";
        if (!set_value(option, option->given, error))
            return false;
    }
    return true;
}

bool options_parse(GArray *options, int argc, char **argv, GError **error)
{
    if (!parse_named(options, argc, argv, error))
        return false;

    int next = optind;

    for (size_t i = 0; i < options->len; i++) {
        struct bound_option *option = options_at(options, i);
        const struct option_spec *spec = option->spec;

        while (spec->operand && next < argc && (!option->given || option_repeats(spec))) {
            option->given = argv[next++];
            if (!set_value(option, option->given, error))
                return false;
        }
        if (!option->given && spec->fallback && !set_value(option, spec->fallback, error))
            return false;
    }
    return next == argc || fail_usage(error, "unexpected argument '%s'", argv[next]);
}

bool options_check_required(const GArray *options, GError **error)
{
    for (size_t i = 0; i < options->len; i++) {
        const struct option_spec *spec = options_at(options, i)->spec;

        if (spec->required && !options_at(options, i)->given)
            return fail_usage(error, "needs %s%s: %s", spec->operand ? "" : "--", spec->name,
                              spec->help);
    }
    return true;
}

bool options_given(const GArray *options, const char *name)
{
    for (size_t i = 0; i < options->len; i++)
        if (strcmp(options_at(options, i)->spec->name, name) == 0)
            return options_at(options, i)->given != NULL;
    return false;
}

static void record_value(GString *record, const struct option_spec *spec, const char *text)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_.,:/=";
    bool is_path = spec->type == OPTION_PATH || spec->type == OPTION_PATHS;
    g_autofree char *value = is_path ? g_path_get_basename(text) : g_strdup(text);
    g_autofree char *quoted = !*value || value[strspn(value, plain)] ? g_shell_quote(value) : NULL;

    if (!spec->operand)
        g_string_append_printf(record, " --%s", spec->name);
    if (spec->type != OPTION_FLAG)
        g_string_append_printf(record, " %s", quoted ? quoted : value);
}

char *options_record(const GArray *options)
{
    g_autoptr(GString) record = g_string_new(NULL);

    for (size_t i = 0; i < options->len; i++) {
        const struct bound_option *option = options_at(options, i);

        if (!option->given || option->spec->unrecorded)
            continue;
        if (!option_repeats(option->spec))
            record_value(record, option->spec, option->given);
        else
            for (char **text = *(char ***)option->field; *text; text++)
                record_value(record, option->spec, *text);
    }
    return g_strdup(record->str + (record->len > 0));
}
