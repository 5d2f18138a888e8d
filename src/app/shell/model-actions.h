/* What can be done with the network on screen: applying it to a file, and exporting it as a formula or as code. */
#pragma once

#include "app/run/run.h"

void model_actions_install (GActionMap *window, Session *session);
