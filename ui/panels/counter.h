/* A list model of so many blank items, for a list whose lines are known by position alone. */
#pragma once

#include <gio/gio.h>

#define MS_TYPE_COUNTER (ms_counter_get_type())
G_DECLARE_FINAL_TYPE(MsCounter, ms_counter, MS, COUNTER, GObject)

/* Adds or removes items at the end. */
void ms_counter_set(MsCounter *self, guint length);
