#include "text/csv_cell.h"

#include <string.h>

#include "text/pattern.h"

bool cell_is_missing(struct csv_cell cell)
{
    static const char *const words[] = { "", "?", "na", "n/a", "#n/a", "nan", "null" };

    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (cell.length == strlen(words[i]) && g_ascii_strcasecmp(cell.text, words[i]) == 0)
            return true;
    return false;
}

bool cell_says_yes(struct csv_cell cell)
{
    return cell.length > 0 && strchr("yYtT1", *cell.text);
}

bool looks_like_thousands(const char *text, size_t length)
{
    size_t first = length > 0 && (*text == '-' || *text == '+');

    if (length < first + 5 || length > first + 7 || text[first] == '0')
        return false;
    for (size_t i = first; i < length; i++)
        if (i == length - 4 ? text[i] != ',' && text[i] != '.' : !g_ascii_isdigit(text[i]))
            return false;
    return true;
}

static bool is_grouped(const char *text, char group, char mark)
{
    const char *at = text + (*text == '-');
    size_t lead = strspn(at, G_CSET_DIGITS);

    if (lead < 1 || lead > 3 || *at == '0' || at[lead] != group)
        return false;
    for (at += lead; *at == group; at += 4)
        if (strspn(at + 1, G_CSET_DIGITS) != 3)
            return false;
    return *at == '\0' || *at == mark;
}

bool cell_plain_number(struct csv_cell cell, char mark, char plain[NUMBER_TEXT_SIZE])
{
    static const char groupings[][2] = {
        { ',', '.' }, { '.', ',' }, { ' ', '.' }, { ' ', ',' }, { '\'', '.' }
    };
    double unused;

    if (cell.length >= NUMBER_TEXT_SIZE || !g_utf8_validate_len(cell.text, cell.length, NULL))
        return false;

    /* This form has ASCII for full-width digits and no-break spaces. */
    g_autofree char *normal = g_utf8_normalize(cell.text, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) text = g_string_new(g_strstrip(normal));

    g_string_replace(text, "\u2212", "-", 1);
    if (looks_like_thousands(text->str, text->len)) {
        if (!strchr(text->str, mark))
            return false;
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(groupings); i++)
            if (is_grouped(text->str, groupings[i][0], groupings[i][1])) {
                g_string_replace(text, (char[]){ groupings[i][0], '\0' }, "", 0);
                break;
            }
    }
    g_strdelimit(text->str, ",", '.');
    return g_strlcpy(plain, text->str, NUMBER_TEXT_SIZE) < NUMBER_TEXT_SIZE &&
           number_parse(plain, text->len, '.', &unused);
}

bool cell_number_slowly(struct csv_cell cell, char mark, double *value)
{
    char plain[NUMBER_TEXT_SIZE];

    return cell_plain_number(cell, mark, plain) && number_parse(plain, strlen(plain), '.', value);
}

bool cell_scaled(struct csv_cell cell, char mark, int shift, int64_t *value)
{
    char plain[NUMBER_TEXT_SIZE];

    return number_parse_scaled(cell.text, cell.length, mark, shift, value) ||
           (cell_plain_number(cell, mark, plain) &&
            number_parse_scaled(plain, strlen(plain), '.', shift, value));
}

bool cell_refuse(struct csv_cell cell, const char *column, const char *wanted, GError **error)
{
    g_autofree char *excerpt = error_excerpt(cell.text, cell.length);
    g_autofree char *name = error_excerpt(column, strlen(column));

    if (looks_like_thousands(cell.text, cell.length))
        return fail(error,
                    "'%s' in column %s could have a decimal mark or a thousands mark; save the "
                    "file with decimal points and no digit grouping",
                    excerpt, name);
    return fail(error, "'%s' in column %s is not %s", excerpt, name, wanted);
}

const char *cell_utf8(struct csv_cell cell, GError **error)
{
    if (!g_utf8_validate_len(cell.text, cell.length, NULL)) {
        g_autofree char *excerpt = error_excerpt(cell.text, cell.length);

        fail(error, "'%s' is not UTF-8; save the file as CSV UTF-8", excerpt);
        return NULL;
    }
    return cell.text + (cell.length > 1 && cell.text[0] == '\'' && strchr("=+-@", cell.text[1]));
}

struct heading heading_of(const char *text)
{
    struct heading heading = { { 0 }, { 0 } };
    size_t name_length = 0, unit_length = 0;
    bool in_unit = false;

    /* R writes dots for brackets and spaces: Time..s. or loggingTime.txt. */
    bool is_dotted = g_str_has_suffix(text, ".") && !strpbrk(text, " ([");
    const char *opening = !is_dotted           ? NULL
                          : strstr(text, "..") ? strstr(text, "..")
                                               : strchr(text, '.');

    for (const char *at = text; *at; at++) {
        if (at == opening || strchr("([])", *at))
            in_unit = *at != ')' && *at != ']';
        else if (in_unit && *at != (is_dotted ? '.' : ' ') && unit_length + 1 < sizeof heading.unit)
            heading.unit[unit_length++] = g_ascii_tolower(*at);
        else if (!in_unit && g_ascii_isalnum(*at) && name_length + 1 < sizeof heading.name)
            heading.name[name_length++] = g_ascii_tolower(*at);
    }
    return heading;
}

bool heading_check_time_unit(const struct heading *heading, GError **error)
{
    return !pattern_matches("^(min(ute)?s?|h|h(ou)?rs?|days?|frames?|samples?)$", heading->unit) ||
           fail(error, "its times are in '%s'; give them in seconds", heading->unit);
}
