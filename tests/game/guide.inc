/* Follows the functions of docs/shipping.md, and calls each. */
int
main (void)
{
  NornProgram *program;
  NornWorld *world, *restored;

  if (norn_program_load (old_news_bundle, old_news_bundle_size, NULL, &program, NULL) != NORN_OK
      || norn_world_new (program, NULL, &world) != NORN_OK)
    return 1;
  norn_world_catch_up (world, NORN_UNLIMITED);
  pay_reward (world, 2.5);
  norn_world_catch_up (world, NORN_UNLIMITED);
  show_quest (world, 0);
  offer_moves (world, 0);
  norn_world_catch_up (world, NORN_UNLIMITED);
  react (world, NORN_NOW);
  if ((restored = save_and_restore (world)) == NULL)
    return 1;
  norn_world_catch_up (restored, NORN_UNLIMITED);
  pay_reward (restored, 0);
  explain (restored, "docked");
  norn_world_free (restored);
  norn_world_free (world);
  norn_program_free (program);
  return 0;
}
