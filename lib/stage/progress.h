/* A progress bar on standard error, where that is a terminal. */
#pragma once

/* Shown once the work has taken half a second. A total of 0 is unknown. */
void progress_show(const char *name, const char *activity, double done, double total);

/* Wipes the bar, before a message or at the end. */
void progress_clear(void);
