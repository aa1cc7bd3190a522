/* A phone or its watch, live, through the Sensor Logger app's HTTP push. */
#include <string.h>

#include "live/post_server.h"
#include "live/push_signal.h"
#include "live/token.h"
#include "text/zone.h"

enum { WAIT_MS = 100 };

struct phone_src {
    const char *address, *token_path, *wanted_device;
    struct post_settings server;
    struct push_signal signal;
    struct listener listener;
    struct push_order *order;
    char *device;
};

#define FIELD(name) .offset = offsetof(struct phone_src, name)
#define PRIVATE(option, kind, field, word)                                                         \
    .name = option, .type = kind, FIELD(field), .value = word, .unrecorded = true

static const struct option_spec options[] = {
    { PRIVATE("ADDRESS", OPTION_TEXT, address, NULL), .operand = true, .fallback = "8000",
      .help = "a port on loopback, or IP:PORT to be reached from a network" },
    { PRIVATE("token-file", OPTION_PATH, token_path, NULL), .required = true,
      .help = "holds the secret that the app must send; made if it is missing" },
    { PRIVATE("tls-cert", OPTION_PATH, server.certificate_path, NULL),
      .help = "serve HTTPS with this certificate, in PEM" },
    { PRIVATE("tls-key", OPTION_PATH, server.key_path, NULL), .help = "the certificate's key" },
    { PRIVATE("device", OPTION_TEXT, wanted_device, "ID"),
      .help = "take only this deviceId, instead of the first that sends" },
    { .name = "sensor",
      .type = OPTION_CHOICE,
      FIELD(signal.wearable),
      .choices = NAMES("auto", "watch", "phone"),
      .help = "whose acceleration to take" },
    { .name = "gravity",
      .type = OPTION_CHOICE,
      FIELD(signal.gravity),
      .choices = NAMES("auto", "included", "removed"),
      .help = "whether the samples must hold gravity" },
    { PRIVATE("subject", OPTION_TEXT, signal.feed.relay.names.subject, "NAME"),
      .help = "the participant" },
    { PRIVATE("visit", OPTION_TEXT, signal.feed.relay.names.visit, "NAME"),
      .help = "the occasion" },
    { .name = "tz",
      .type = OPTION_TEXT,
      FIELD(signal.feed.relay.names.zone),
      .value = "ZONE",
      .help = "where it is worn, such as Europe/Paris" },
    { .type = OPTION_GROUP, .group = feed_options, FIELD(signal.feed) },
    { 0 },
};

static bool on_start(struct stage *stage, GError **error)
{
    struct phone_src *self = stage_state(stage);
    const char *zone_name = self->signal.feed.relay.names.zone;
    g_autoptr(GTimeZone) zone = zone_name ? zone_open(zone_name, error) : NULL;

    if (!self->server.certificate_path != !self->server.key_path)
        return fail_usage(error, "--tls-cert and --tls-key go together");
    if (self->signal.wearable == PUSH_FROM_WATCH && self->signal.gravity == GRAVITY_REMOVED)
        return fail_usage(error, "a watch's samples always hold gravity");
    return (zone || !zone_name) && listener_parse(&self->listener, self->address, error);
}

static enum http_status take_post(void *stage, struct bytes body, GError **error)
{
    struct phone_src *self = stage_state(stage);
    OWNED(push_message) message = push_message_parse(body, error);

    if (!message || !push_signal_check(&self->signal, message, error))
        return HTTP_BAD_REQUEST;
    if (self->device && strcmp(self->device, message->device) != 0) {
        fail(error, "device %s is not this rig's; each wearer needs a phone-src and a port",
             message->device);
        return HTTP_CONFLICT;
    }
    if (!self->device && push_message_size(message) > 0) {
        self->device = g_strdup(message->device);
        stage_note(stage, "taking device %s", self->device);
    }
    if (self->device)
        push_order_add(self->order, g_steal_pointer(&message), g_get_monotonic_time() * 1000);
    return HTTP_OK;
}

static void note_refusal(void *stage, const char *reason)
{
    feed_complain(&((struct phone_src *)stage_state(stage))->signal.feed, "refused a request: %s",
                  reason);
}

static void announce(struct stage *stage, bool made_token)
{
    const struct phone_src *self = stage_state(stage);
    g_autofree char *name = listener_name(&self->listener);

    stage_note(stage, "push to http%s://%s/?token=TOKEN, with the %stoken in %s",
               self->server.key_path ? "s" : "", name, made_token ? "new " : "", self->token_path);
    if (!listener_is_remote(&self->listener))
        stage_note(stage, "only this machine can reach that; for a phone, give an IP:PORT");
    else if (!self->server.key_path)
        stage_note(stage, "without --tls-cert, the network can read the token and the data");
}

static bool produce(struct stage *stage, GError **error)
{
    struct phone_src *self = stage_state(stage);
    struct feed *feed = &self->signal.feed;
    bool made_token;
    g_autofree char *token = token_load(self->token_path, &made_token, error);

    stage_set_live(stage);
    feed->relay.stage = stage;
    feed->relay.names.clock = CLOCK_KIND_UNIX;
    push_signal_open(&self->signal);
    self->order = push_order_new(push_signal_take, &self->signal);
    self->device = g_strdup(self->wanted_device);
    self->server.token = token;
    self->server.take = take_post;
    self->server.refused = note_refusal;
    self->server.context = stage;
    if (!token || !listener_open(&self->listener, error))
        return false;

    OWNED(post_server) server = post_server_open(&self->listener, self->server, error);

    if (!server)
        return false;
    announce(stage, made_token);
    while (stage_running(stage) && !self->signal.failure) {
        post_server_run(server, WAIT_MS);
        push_order_give_up(self->order, g_get_monotonic_time() * 1000 - feed->lateness);
        feed->heard |= feed->heard_moment && push_order_is_waiting(self->order);
        feed_idle(feed);
    }
    push_order_give_up(self->order, INT64_MAX);
    push_signal_flush(&self->signal);
    return self->signal.failure ? fail(error, "%s", self->signal.failure->message)
                                : feed_end(feed, error);
}

static void on_close(struct stage *stage)
{
    struct phone_src *self = stage_state(stage);

    g_clear_pointer(&self->order, push_order_free);
    push_signal_close(&self->signal);
    listener_close(&self->listener);
    g_free(self->device);
}

static const struct stage_spec spec = {
    .name = "phone-src",
    .summary = "take live samples from a phone or watch that runs Sensor Logger",
    .kind = STAGE_SOURCE,
    .produces = "samples",
    .options = options,
    .state_size = sizeof(struct phone_src),
    .on_start = on_start,
    .produce = produce,
    .on_close = on_close,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
