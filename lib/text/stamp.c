#include "text/stamp.h"

#include <glib.h>
#include <string.h>

#include "text/duration.h"

const char *const date_order_names[] = { "auto", "dmy", "mdy", NULL };

struct cursor {
    const char *at, *end;
};

/* A run of digits, or a month's name. */
struct part {
    int value, digits;
    bool is_month;
};

static bool skip(struct cursor *cursor, const char *letters)
{
    if (cursor->at == cursor->end)
        return false;
    for (; *letters; letters++)
        if (*cursor->at == *letters) {
            cursor->at++;
            return true;
        }
    return false;
}

static bool skip_word(struct cursor *cursor, const char *word)
{
    size_t length = strlen(word);

    if ((size_t)(cursor->end - cursor->at) < length ||
        g_ascii_strncasecmp(cursor->at, word, length) != 0)
        return false;
    cursor->at += length;
    return true;
}

static void skip_spaces(struct cursor *cursor)
{
    while (cursor->at < cursor->end &&
           (skip(cursor, " ") || skip_word(cursor, "\u00a0") || skip_word(cursor, "\u202f")))
        continue;
}

/* Digits past the ninth are dropped. */
static struct part take_number(struct cursor *cursor)
{
    struct part part = { 0 };

    for (; cursor->at < cursor->end && (unsigned char)(*cursor->at - '0') < 10; cursor->at++)
        if (part.digits < 9) {
            part.value = part.value * 10 + (*cursor->at - '0');
            part.digits++;
        }
    return part;
}

static struct part take_date_part(struct cursor *cursor)
{
    static const char *const months[] = { "jan", "feb", "mar", "apr", "may", "jun",
                                          "jul", "aug", "sep", "oct", "nov", "dec" };
    struct part part = take_number(cursor);

    for (int month = 0; part.digits == 0 && month < 12; month++)
        if (skip_word(cursor, months[month])) {
            while (cursor->at < cursor->end && g_ascii_isalpha(*cursor->at))
                cursor->at++;
            part = (struct part){ month + 1, 2, true };
        }
    return part;
}

static bool set_date(struct stamp *stamp, struct part year, int month, int day)
{
    enum { JULIAN_1970 = 719163 };
    int full_year = year.digits == 2 ? year.value + (year.value < 70 ? 2000 : 1900) : year.value;
    GDate date;

    /* Nanoseconds in 64 bits reach from 1678 to 2262. */
    if (full_year < 1700 || full_year > 2200 || month > 12 || day > 31 ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)full_year))
        return false;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)full_year);
    stamp->wall = ((int64_t)g_date_get_julian(&date) - JULIAN_1970) * DAY;
    stamp->has_date = true;
    return true;
}

static bool take_date(struct cursor *cursor, enum date_order order, struct stamp *stamp)
{
    struct part parts[3];
    bool dotted = false, spaced = false;

    for (int i = 0; i < 3; i++) {
        if (i > 0) {
            dotted |= skip(cursor, ".");
            spaced |= !skip(cursor, "-/") && !dotted;
            skip(cursor, ",");
            skip_spaces(cursor);
        }
        parts[i] = take_date_part(cursor);
        if (parts[i].digits == 0 || parts[i].digits > 4)
            return false;
    }
    if (parts[2].is_month || (spaced && !parts[0].is_month && !parts[1].is_month))
        return false;
    if (parts[0].digits == 4)
        return set_date(stamp, parts[0], parts[1].value, parts[2].value);

    int first = parts[0].value, second = parts[1].value;

    if (parts[0].is_month || parts[1].is_month)
        order = parts[0].is_month ? DATE_ORDER_MDY : DATE_ORDER_DMY;
    else if (first > 12 || second > 12)
        stamp->order = first > 12 ? DATE_ORDER_DMY : DATE_ORDER_MDY;
    if (order == DATE_ORDER_UNKNOWN) /* no locale writes month first with dots */
        order = stamp->order == DATE_ORDER_UNKNOWN && dotted ? DATE_ORDER_DMY : stamp->order;
    stamp->ambiguous = order == DATE_ORDER_UNKNOWN && first != second;
    return order == DATE_ORDER_MDY ? set_date(stamp, parts[2], first, second)
                                   : set_date(stamp, parts[2], second, first);
}

static int64_t take_fraction(struct cursor *cursor)
{
    bool milliseconds = skip(cursor, ":");

    if (!milliseconds && !skip(cursor, ".,"))
        return 0;

    struct part part = take_number(cursor);
    int64_t fraction = part.value;

    for (int digits = milliseconds ? MAX(part.digits, 3) : part.digits; digits < 9; digits++)
        fraction *= 10;
    return fraction;
}

static bool take_time(struct cursor *cursor, struct stamp *stamp)
{
    struct part hour = take_number(cursor), second = { .digits = 2 };

    if (hour.digits == 0 || hour.digits > 3 || !skip(cursor, ":"))
        return false;

    struct part minute = take_number(cursor);
    int64_t fraction = 0;

    stamp->has_two_parts = !skip(cursor, ":");
    if (!stamp->has_two_parts) {
        second = take_number(cursor);
        fraction = take_fraction(cursor);
    } else if (!stamp->has_date && cursor->at < cursor->end && strchr(".,", *cursor->at)) {
        /* 48:34.4 can only be minutes and seconds. */
        second = minute;
        minute = hour;
        hour.value = 0;
        fraction = take_fraction(cursor);
        stamp->has_two_parts = false;
    }
    skip_spaces(cursor);
    if (skip_word(cursor, "am"))
        hour.value %= 12;
    else if (skip_word(cursor, "pm"))
        hour.value = hour.value % 12 + 12;
    if (minute.digits == 0 || second.digits == 0 || minute.value > 59 || second.value > 60 ||
        (stamp->has_date && hour.value > 24))
        return false;
    stamp->wall += hour.value * HOUR + minute.value * MINUTE + second.value * SECOND + fraction;
    stamp->has_time = true;
    return true;
}

static bool take_offset(struct cursor *cursor, struct stamp *stamp)
{
    skip_spaces(cursor);
    stamp->has_offset = skip(cursor, "Zz") || skip_word(cursor, "UTC") || skip_word(cursor, "GMT");

    bool behind = skip(cursor, "-");

    if (!behind && !skip(cursor, "+"))
        return true;

    struct part hours = take_number(cursor);
    int minutes = skip(cursor, ":") ? take_number(cursor).value : 0;

    if (hours.digits == 4) {
        minutes = hours.value % 100;
        hours.value /= 100;
    }
    if (hours.digits == 0 || hours.value > 14 || minutes > 59)
        return false;
    stamp->offset = (hours.value * HOUR + minutes * MINUTE) * (behind ? -1 : 1);
    stamp->has_offset = true;
    return true;
}

bool stamp_parse(const char *text, size_t length, enum date_order order, struct stamp *stamp)
{
    struct cursor cursor = { text, text + length };

    *stamp = (struct stamp){ 0 };
    if (take_date(&cursor, order, stamp)) {
        if (cursor.at == cursor.end)
            return true;
        skip(&cursor, "Tt,_");
        skip_spaces(&cursor);
    } else {
        *stamp = (struct stamp){ 0 };
        cursor.at = text;
    }
    return take_time(&cursor, stamp) && take_offset(&cursor, stamp) && cursor.at == cursor.end;
}

bool stamp_refuse_ambiguous(const char *text, GError **error)
{
    return fail(error,
                "the date in '%s' could have the day or the month first; give --date-order "
                "dmy or mdy",
                text);
}
