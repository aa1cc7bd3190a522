#include "stage/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

/* After the deadline, a stage that is stuck behind a stalled reader dies of the signal. */
enum { GRACE_SECONDS = 2, DEADLINE_SECONDS = 10 };

static atomic_int received, stop_request;
static bool stops_at_once;

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void on_alarm(int number)
{
    if (stop_request || !received)
        die_of(received ? received : number);
    stop_request = received;
    alarm(DEADLINE_SECONDS);
}

static void on_stop(int number)
{
    /* timeout(1) and supervisors send SIGTERM to a process and again to its group. */
    if (received && number == SIGINT)
        die_of(number);
    if (received)
        return;
    received = number;
    if (stops_at_once)
        on_alarm(number);
    else
        alarm(GRACE_SECONDS);
}

void signals_install(bool is_source)
{
    static const int stops[] = { SIGINT, SIGTERM, SIGHUP };

    stops_at_once = is_source;
    /* Without SA_RESTART, so that a signal ends a wait. */
    sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_alarm }, NULL);
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
        if (signal(stops[i], SIG_IGN) != SIG_IGN) /* nohup and background jobs stay deaf */
            sigaction(stops[i], &(struct sigaction){ .sa_handler = on_stop }, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int signals_stop_request(void)
{
    return stop_request;
}
