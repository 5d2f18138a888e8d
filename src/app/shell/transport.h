/* The bottom bar: the buttons that move the run, the step size, the timeline and the speed. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_TRANSPORT (transport_get_type ())
G_DECLARE_FINAL_TYPE (Transport, transport, CHALKNET, TRANSPORT, AdwBin)

void transport_bind (Transport *self, Stage *stage);
void transport_set_presenting (Transport *self, gboolean is_presenting);

/* Gives the keyboard to the Next button. */
void transport_take_focus (Transport *self);
