/* Run until: the next mistake, an error or an epoch. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_UNTIL_POPOVER (until_popover_get_type ())
G_DECLARE_FINAL_TYPE (UntilPopover, until_popover, CHALKNET, UNTIL_POPOVER, GtkPopover)

void until_popover_bind (UntilPopover *self, Run *run);
