pairlane_test(scheduler
  SOURCES cpus_test.cpp overtaking_test.cpp policy_test.cpp simulation_test.cpp threads_test.cpp
  LINK pairlane_scheduler_core)

pairlane_test(dispatcher
  SOURCES dispatcher_test.cpp
  LINK pairlane_scheduler pairlane_catalogue)
