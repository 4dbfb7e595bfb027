test('commands', find_program('test_commands.py'), args: cli, env: test_env, suite: 'cli', timeout: 180)
