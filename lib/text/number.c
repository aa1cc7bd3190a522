#include "text/number.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 19, MAX_EXACT_POWER = 22 };

static const double powers[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

/* digits x 10^exponent */
struct decimal {
    uint64_t digits;
    int exponent;
    bool negative;
    bool shortened; /* it had more digits than fit */
};

static inline bool is_digit(char letter)
{
    return (unsigned char)(letter - '0') < 10;
}

static inline const char *take_digits(const char *at, const char *end, uint64_t *digits)
{
    for (; at < end && is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Reads a long run of digits again, keeping the first that count. */
static void keep_leading_digits(const char *at, const char *end, struct decimal *decimal)
{
    int kept = 0;

    decimal->digits = 0;
    for (; at < end; at++) {
        if (!is_digit(*at))
            continue;
        if (kept < MAX_DIGITS) {
            decimal->digits = decimal->digits * 10 + (uint64_t)(*at - '0');
            kept += decimal->digits != 0;
        } else {
            decimal->exponent++;
            decimal->shortened |= *at != '0';
        }
    }
}

static bool take_exponent(const char *at, const char *end, struct decimal *decimal)
{
    uint64_t size = 0;

    if ((*at++ | 0x20) != 'e' || at == end)
        return false;

    bool negative = *at == '-';

    at += negative || *at == '+';
    if (at == end || end - at > 4 || take_digits(at, end, &size) != end)
        return false;
    decimal->exponent += negative ? -(int)size : (int)size;
    return true;
}

static inline bool scan_decimal(const char *at, size_t length, char mark, struct decimal *decimal)
{
    if (length == 0 || length > 400)
        return false;

    const char *end = at + length;
    uint64_t digits = 0;
    bool negative = *at == '-';
    const char *first = at + (negative | (*at == '+'));

    at = take_digits(first, end, &digits);

    ptrdiff_t whole_count = at - first, fraction_count = 0;

    if (at < end && *at == mark) {
        const char *fraction = at + 1;

        at = take_digits(fraction, end, &digits);
        fraction_count = at - fraction;
    }
    *decimal = (struct decimal){ digits, -(int)fraction_count, negative, false };
    if (whole_count + fraction_count > MAX_DIGITS)
        keep_leading_digits(first, at, decimal);
    return whole_count + fraction_count > 0 && (at == end || take_exponent(at, end, decimal));
}

/* Up to 19 digits are exact in a long double, so one operation there rounds once. Rounding again
 * to a double is right unless the first result lies just between two doubles. */
static bool convert_wide(struct decimal decimal, double *value)
{
    if (LDBL_MANT_DIG < 64 || decimal.shortened || ABS(decimal.exponent) > MAX_EXACT_POWER)
        return false;

    long double wide = decimal.exponent < 0
                           ? (long double)decimal.digits / powers[-decimal.exponent]
                           : (long double)decimal.digits * powers[decimal.exponent];
    double nearest = (double)wide;
    long double mirrored = wide + (wide - nearest);

    *value = decimal.negative ? -nearest : nearest;
    return wide == nearest || mirrored != (double)mirrored;
}

static bool convert_slowly(const char *text, size_t length, double *value)
{
    g_autofree char *copy = g_strdelimit(g_strndup(text, length), ",", '.');

    *value = g_ascii_strtod(copy, NULL);
    return isfinite(*value);
}

bool number_parse(const char *text, size_t length, char mark, double *value)
{
    static const double signs[] = { 1, -1 };
    struct decimal decimal;

    if (!scan_decimal(text, length, mark, &decimal))
        return false;
    if (decimal.digits >= (1ULL << DBL_MANT_DIG) || decimal.exponent > 0 ||
        decimal.exponent < -MAX_EXACT_POWER)
        return convert_wide(decimal, value) || convert_slowly(text, length, value);

    /* Both operands are exact, so the quotient is rounded once. */
    *value = signs[decimal.negative] * (double)(int64_t)decimal.digits / powers[-decimal.exponent];
    return true;
}

bool number_parse_scaled(const char *text, size_t length, char mark, int shift, int64_t *value)
{
    struct decimal decimal;

    if (!scan_decimal(text, length, mark, &decimal))
        return false;

    int exponent = decimal.digits ? decimal.exponent + shift : 0;
    uint64_t size = 0;

    if (exponent >= 0) {
        if (exponent >= MAX_DIGITS ||
            __builtin_mul_overflow(decimal.digits, (uint64_t)(int64_t)powers[exponent], &size))
            return false;
    } else if (exponent >= -MAX_DIGITS) {
        uint64_t divisor = (uint64_t)powers[-exponent];

        size = (decimal.digits + divisor / 2) / divisor;
    }
    if (size > INT64_MAX)
        return false;
    *value = decimal.negative ? -(int64_t)size : (int64_t)size;
    return true;
}

size_t number_format_scaled(char text[NUMBER_TEXT_SIZE], int64_t value, int shift)
{
    char backwards[NUMBER_TEXT_SIZE];
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    size_t count = 0, length = 0;

    for (; shift > 0 && size % 10 == 0; shift--)
        size /= 10;
    for (int place = 0; size > 0 || place <= shift; place++, size /= 10) {
        if (place == shift && shift > 0)
            backwards[count++] = '.';
        backwards[count++] = (char)('0' + size % 10);
    }
    if (value < 0)
        text[length++] = '-';
    while (count > 0)
        text[length++] = backwards[--count];
    text[length] = '\0';
    return length;
}

static bool reads_back(double candidate, double value, bool single)
{
    return single ? (float)candidate == (float)value : candidate == value;
}

static size_t format_real(char text[NUMBER_TEXT_SIZE], double value, bool single)
{
    int fewest = single ? FLT_DIG : DBL_DIG, most = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    double size = fabs(value);

    if (size == 0)
        return number_format_scaled(text, 0, 0);
    if (size >= 1e-5 && size < 1e15) {
        int shift = 0;

        while (size * powers[shift] < powers[fewest - 1])
            shift++;
        for (; size * powers[shift] < powers[MIN(most, DBL_DIG)]; shift++) {
            int64_t digits = (int64_t)(size * powers[shift] + 0.5);

            if (reads_back((double)digits / powers[shift], size, single))
                return number_format_scaled(text, value < 0 ? -digits : digits, shift);
        }
    }
    for (int precision = fewest;; precision++) {
        size_t length = (size_t)snprintf(text, NUMBER_TEXT_SIZE, "%.*g", precision, value);
        double parsed;

        if (precision == most || !number_parse(text, length, '.', &parsed) ||
            reads_back(parsed, value, single))
            return length;
    }
}

size_t number_format_float(char text[NUMBER_TEXT_SIZE], float value)
{
    return format_real(text, value, true);
}

size_t number_format_double(char text[NUMBER_TEXT_SIZE], double value)
{
    return format_real(text, value, false);
}
