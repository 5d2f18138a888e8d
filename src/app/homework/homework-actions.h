/* The window's actions for setting, working and marking homework. */
#pragma once

#include "app/practice/practice-view.h"

void homework_actions_install (Stage *stage, PracticeView *view);
