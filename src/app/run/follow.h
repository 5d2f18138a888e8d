#pragma once

#include <glib-object.h>

/* Calls `handler (self, …)` for as long as @self lives. */
#define follow(object, signal, handler, self)                                                                          \
  g_signal_connect_object (object, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED)
