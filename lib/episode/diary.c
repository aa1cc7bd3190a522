#include "episode/diary.h"

#include <string.h>

#include "text/duration.h"
#include "text/zone.h"

/* Of a longer gap only the first and last days are entered. */
#define LONGEST_LISTED_GAP (62 * DAY)

static void episode_clear(void *episode)
{
    g_free(((struct diary_episode *)episode)->classes);
}

static void day_free(void *pointer)
{
    struct diary_day *day = pointer;

    segment_free(day->segment);
    g_array_unref(day->observed);
    g_array_unref(day->gaps);
    g_array_unref(day->runs);
    g_array_unref(day->episodes);
    g_string_chunk_free(day->reasons);
    g_free(day);
}

struct diary *diary_new(const GPtrArray *classes)
{
    struct diary *diary = g_new0(struct diary, 1);

    diary->days = g_ptr_array_new_with_free_func(day_free);
    diary->classes = classes;
    diary->episode_classes = g_array_new(FALSE, FALSE, sizeof(size_t));
    return diary;
}

void diary_free(struct diary *diary)
{
    if (!diary)
        return;
    g_ptr_array_unref(diary->days);
    g_array_unref(diary->episode_classes);
    segment_free(diary->segment);
    g_free(diary);
}

void diary_recording(struct diary *diary, const struct segment *segment)
{
    segment_free(diary->segment);
    diary->segment = segment_copy(segment);
    diary->recordings++;
    diary->started = false;
    g_array_set_size(diary->episode_classes, 0);
}

/* A relative clock that starts near zero is kept, so that the page agrees with the file. */
static void start_at(struct diary *diary, int64_t time)
{
    if (diary->started)
        return;
    diary->started = true;
    diary->now = time;
    diary->origin =
        diary->segment->clock == CLOCK_KIND_RELATIVE && (time < 0 || time >= HOUR) ? time : 0;
}

int64_t diary_wall_time(const struct diary_day *day, int64_t time)
{
    return segment_wall_time(day->segment, time) - day->origin;
}

static int64_t date_at(const struct diary *diary, int64_t time)
{
    int64_t wall = segment_wall_time(diary->segment, time) - diary->origin;

    return wall / DAY - (wall % DAY < 0);
}

static int64_t midnight_before(const struct diary *diary, int64_t date)
{
    bool zoned = diary->segment->zone && diary->segment->clock != CLOCK_KIND_RELATIVE;
    g_autoptr(GTimeZone) zone = zoned ? zone_open(diary->segment->zone, NULL) : NULL;

    return zone ? zone_unix_from_wall(zone, date * DAY, INT64_MIN) : date * DAY + diary->origin;
}

static struct diary_day *day_new(const struct diary *diary, int64_t time)
{
    int64_t date = date_at(diary, time);
    struct diary_day day = {
        .segment = segment_copy(diary->segment),
        .recording = diary->recordings,
        .origin = diary->origin,
        .date = date,
        .whole = { MIN(midnight_before(diary, date), time),
                   MAX(midnight_before(diary, date + 1), time + 1) },
        .recorded = { time, time },
        .observed = g_array_new(FALSE, FALSE, sizeof(struct period)),
        .gaps = g_array_new(FALSE, FALSE, sizeof(struct diary_gap)),
        .runs = g_array_new(FALSE, FALSE, sizeof(struct diary_run)),
        .episodes = g_array_new(FALSE, FALSE, sizeof(struct diary_episode)),
        .reasons = g_string_chunk_new(64),
    };

    g_array_set_clear_func(day.episodes, episode_clear);
    return g_memdup2(&day, sizeof day);
}

static struct diary_day *day_at(struct diary *diary, int64_t time)
{
    for (guint i = diary->days->len; i-- > 0;) {
        struct diary_day *day = diary->days->pdata[i];

        if (day->recording != diary->recordings)
            break;
        if (time >= day->whole.start && time < day->whole.end)
            return day;
    }
    diary->overfull = diary->days->len == DIARY_MAX_DAYS;
    if (diary->overfull)
        return NULL;
    g_ptr_array_add(diary->days, day_new(diary, time));
    return diary->days->pdata[diary->days->len - 1];
}

/* Cuts the first day's piece off `rest`. Returns that day, or NULL when nothing is left. */
static struct diary_day *next_piece(struct diary *diary, struct period *rest, struct period *piece)
{
    struct diary_day *day = rest->start < rest->end ? day_at(diary, rest->start) : NULL;

    if (!day)
        return NULL;
    *piece = (struct period){ rest->start, MIN(rest->end, day->whole.end) };
    rest->start = piece->end;
    day->recorded.start = MIN(day->recorded.start, piece->start);
    day->recorded.end = MAX(day->recorded.end, piece->end);
    return day;
}

#define LAST(array, type) ((array)->len ? &g_array_index(array, type, (array)->len - 1) : NULL)

void diary_tick(struct diary *diary, int64_t time)
{
    start_at(diary, time);

    struct period rest = { diary->now, time }, piece;

    for (struct diary_day *day; (day = next_piece(diary, &rest, &piece));) {
        struct period *last = LAST(day->observed, struct period);

        if (last && last->end == piece.start)
            last->end = piece.end;
        else
            g_array_append_val(day->observed, piece);
    }
    diary->now = MAX(diary->now, time);
}

static void enter_gap(struct diary *diary, struct period rest, const char *reason)
{
    bool listed = rest.end - rest.start <= LONGEST_LISTED_GAP;
    struct diary_gap piece;

    for (struct diary_day *day; (day = next_piece(diary, &rest, &piece.period));) {
        struct diary_gap *last = LAST(day->gaps, struct diary_gap);

        piece.reason = g_string_chunk_insert_const(day->reasons, reason);
        if (last && last->period.end == piece.period.start && last->reason == piece.reason)
            last->period.end = piece.period.end;
        else
            g_array_append_val(day->gaps, piece);
        if (!listed)
            rest.start = MAX(rest.start, midnight_before(diary, date_at(diary, rest.end)));
    }
}

/* Nobody knows how much time passed during a jump of the clock, so it adds none. */
void diary_gap(struct diary *diary, const struct gap *gap)
{
    diary_tick(diary, gap->start);
    if (gap->end < gap->start || strcmp(gap->reason, GAP_CLOCK_JUMP) == 0) {
        struct diary_day *day = day_at(diary, gap->end);

        if (day)
            day->clock_jumps++;
        diary->now = gap->end;
    } else {
        enter_gap(diary, (struct period){ diary->now, gap->end }, gap->reason);
        diary->now = MAX(diary->now, gap->end);
    }
}

static void begin_episode(struct diary *diary, const struct run *run)
{
    struct diary_episode episode = { .period.start = run->start, .number = run->episode };

    diary->episode = run->episode;
    diary->episode_day = day_at(diary, run->start);
    g_array_set_size(diary->episode_classes, 0);
    if (diary->episode_day)
        g_array_append_val(diary->episode_day->episodes, episode);
}

/* Returns whether the class is new to the episode. */
static bool add_class(struct diary *diary, size_t class)
{
    for (guint i = 0; i < diary->episode_classes->len; i++)
        if (g_array_index(diary->episode_classes, size_t, i) == class)
            return false;
    g_array_append_val(diary->episode_classes, class);
    return true;
}

static void extend_episode(GArray *episodes, const struct run *run, const char *new_class)
{
    struct diary_episode *last = &g_array_index(episodes, struct diary_episode, episodes->len - 1);

    last->period.end = run->end;
    last->length += run->end - run->start;
    if (new_class) {
        g_autofree char *earlier = last->classes;

        last->classes = earlier ? g_strconcat(earlier, ", ", new_class, NULL) : g_strdup(new_class);
    }
}

void diary_run(struct diary *diary, const struct run *run)
{
    diary->runs++;
    diary_tick(diary, run->start);
    diary_tick(diary, run->end);
    if (diary->episode_classes->len == 0 || run->episode != diary->episode)
        begin_episode(diary, run);

    struct period rest = { run->start, run->end };
    struct diary_run piece = { .class = run->class, .first = add_class(diary, run->class) };

    if (diary->episode_day)
        extend_episode(diary->episode_day->episodes, run,
                       piece.first ? diary->classes->pdata[run->class] : NULL);
    for (struct diary_day *day; (day = next_piece(diary, &rest, &piece.period));) {
        g_array_append_val(day->runs, piece);
        piece.first = false;
    }
}

static bool falls_on(const struct diary_day *day, const struct segment *segment, int64_t date)
{
    return day->date == date && g_strcmp0(day->segment->subject, segment->subject) == 0;
}

bool diary_is_today(const struct diary *diary, const struct diary_day *day)
{
    return falls_on(day, diary->segment, date_at(diary, diary->now));
}

GPtrArray *diary_take_date(struct diary *diary, const struct diary_day *day)
{
    GPtrArray *taken = g_ptr_array_new_with_free_func(day_free);

    for (guint i = 0; i < diary->days->len;) {
        if (!falls_on(diary->days->pdata[i], day->segment, day->date)) {
            i++;
            continue;
        }
        if (diary->days->pdata[i] == diary->episode_day)
            diary->episode_day = NULL;
        g_ptr_array_add(taken, g_ptr_array_steal_index(diary->days, i));
    }
    return taken;
}
