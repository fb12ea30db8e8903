<?xml version="1.0" encoding="UTF-8"?>
<!-- The accepted state of this project. Change it with `pytest-baseline update`, not by hand. -->
<TestingBaseline version="1">
  <Metadata>
    <LastUpdated>2027-01-04T14:54:21Z</LastUpdated>
    <BaselineId>BL-002</BaselineId>
    <Lineage>7fa4c83d0117d61f</Lineage>
  </Metadata>
  <Policy>
    <Threshold metric="artifact_size" limit="10" direction="any"/>
    <Threshold metric="build_time" limit="10" direction="up"/>
    <Threshold metric="changed_coverage" limit="0" direction="down"/>
    <Threshold metric="coverage" limit="5" direction="any"/>
    <Threshold metric="duration" limit="100" direction="up"/>
    <Threshold metric="lint" limit="0" direction="up"/>
    <Threshold metric="pass_rate" limit="10" direction="any"/>
    <Threshold metric="test_count" limit="10" direction="any"/>
    <Setting tier="unit" key="lint">"ruff check --no-cache --output-format json -o .baseline/reports/ruff.json"</Setting>
    <Setting tier="unit" key="lint_report">[".baseline/reports/ruff.json"]</Setting>
    <Setting tier="unit" key="pytest">[]</Setting>
    <Setting tier="unit" key="source">["pytest_baseline"]</Setting>
  </Policy>
  <Tier name="unit">
    <Environment name="linux-py3.11" machine="22f6f1aaa5c1">
      <UnitTests>
        <Passed>2148</Passed>
        <Failed>0</Failed>
        <Skipped>37</Skipped>
        <Errors>0</Errors>
        <Total>2185</Total>
        <Duration>563.19</Duration>
      </UnitTests>
      <Coverage>
        <LineRate>71.88</LineRate>
        <LinesCovered>14273</LinesCovered>
        <LinesValid>19857</LinesValid>
        <Scope kind="source">pytest_baseline</Scope>
        <Scope kind="exclude">(?i:#\s*pragma[:\s]?\s*no\s*cover)</Scope>
        <Scope kind="exclude">^\s*(((async )?def .*?)?[\])]+(\s*-&gt;.*?)?:\s*)?\.\.\.\s*(#|$)</Scope>
        <Scope kind="exclude">^\s*if (typing\.)?TYPE_CHECKING:</Scope>
      </Coverage>
      <LintWarningsByCategory/>
      <SkippedTests>
        <Test name="tests/agents/hooks/test_real_guard.py::test_the_protocol_is_not_changed_unasked_and_other_files_are" case="0b4bafd4d74b"/>
        <Test name="tests/agents/hooks/test_real_guard.py::test_the_protocol_is_not_changed_unasked_and_other_files_are" case="2a8994fb01f6"/>
        <Test name="tests/agents/hooks/test_real_guard.py::test_the_protocol_is_not_changed_unasked_and_other_files_are" case="347e625b00ee"/>
        <Test name="tests/agents/hooks/test_real_guard.py::test_the_protocol_is_not_changed_unasked_and_other_files_are" case="3f281cac88e4"/>
        <Test name="tests/agents/hooks/test_real_guard.py::test_the_protocol_is_not_changed_unasked_and_other_files_are" case="72b5c4d56503"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" case="0b4bafd4d74b"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" case="2a8994fb01f6"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" case="347e625b00ee"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" case="3f281cac88e4"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" case="72b5c4d56503"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_global_plugin_beside_the_projects_sends_one_prompt" case="2a8994fb01f6"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_a_global_plugin_beside_the_projects_sends_one_prompt" case="347e625b00ee"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" case="0b4bafd4d74b"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" case="2a8994fb01f6"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" case="347e625b00ee"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" case="3f281cac88e4"/>
        <Test name="tests/agents/hooks/test_real_hosts.py::test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" case="72b5c4d56503"/>
        <Test name="tests/agents/hooks/test_real_tasks.py::test_a_task_finishes_only_when_it_is_proved_and_in_scope" case="0b4bafd4d74b"/>
        <Test name="tests/agents/hooks/test_real_tasks.py::test_a_task_finishes_only_when_it_is_proved_and_in_scope" case="2a8994fb01f6"/>
        <Test name="tests/agents/hooks/test_real_tasks.py::test_a_task_finishes_only_when_it_is_proved_and_in_scope" case="347e625b00ee"/>
        <Test name="tests/agents/hooks/test_real_tasks.py::test_a_task_finishes_only_when_it_is_proved_and_in_scope" case="3f281cac88e4"/>
        <Test name="tests/agents/hooks/test_real_tasks.py::test_a_task_finishes_only_when_it_is_proved_and_in_scope" case="72b5c4d56503"/>
        <Test name="tests/agents/test_discovery.py::test_claude_code" case="1050fa99a07d"/>
        <Test name="tests/agents/test_discovery.py::test_claude_code" case="e3ab9ce79b3a"/>
        <Test name="tests/agents/test_discovery.py::test_codex" case="1050fa99a07d"/>
        <Test name="tests/agents/test_discovery.py::test_codex" case="e3ab9ce79b3a"/>
        <Test name="tests/agents/test_discovery.py::test_gemini_cli" case="1050fa99a07d"/>
        <Test name="tests/agents/test_discovery.py::test_gemini_cli" case="e3ab9ce79b3a"/>
        <Test name="tests/agents/test_discovery.py::test_opencode_1" case="1050fa99a07d"/>
        <Test name="tests/agents/test_discovery.py::test_opencode_1" case="e3ab9ce79b3a"/>
        <Test name="tests/agents/test_discovery.py::test_opencode_2" case="1050fa99a07d"/>
        <Test name="tests/agents/test_discovery.py::test_opencode_2" case="e3ab9ce79b3a"/>
        <Test name="tests/detect/test_real_tools.py::test_bun"/>
        <Test name="tests/probe/test_arcs.py::test_branches_equal_those_of_the_c_tracer" case="0e83f30c2319"/>
        <Test name="tests/probe/test_arcs.py::test_branches_equal_those_of_the_c_tracer" case="a2c6a6fcada6"/>
        <Test name="tests/probe/test_arcs.py::test_branches_equal_those_of_the_c_tracer" case="ce8be1cc17e9"/>
        <Test name="tests/probe/test_runners.py::test_a_package_manager_as_the_runner" case="8bca4ca439c7"/>
      </SkippedTests>
    </Environment>
    <Inventory>
      <File name="tests/affected/test_affected.py">
        <Test name="test_a_failure_is_not_carried_past_its_fix_nor_lost_before_it" body="d72e0832aa07"/>
        <Test name="test_a_file_that_appears_in_a_listed_folder_counts" body="2781ce30ab64"/>
        <Test name="test_a_keeper_that_is_called_very_often_still_hands_on_its_last_result" body="7e11905c7a4b"/>
        <Test name="test_a_partial_verdict_serves_neither_a_full_check_nor_ci" body="677618e02d0f"/>
        <Test name="test_a_result_that_an_earlier_test_computed_counts_for_the_later_one" cases="6" ids="c214c606c9ee" body="eab9711e7e03"/>
        <Test name="test_a_variable_that_a_test_read_counts" body="d5be2aebccea"/>
        <Test name="test_an_edit_reaches_its_tests" cases="6" ids="999311b79492" body="8ba731399b19"/>
        <Test name="test_filling_a_functions_own_keywords_is_no_cache" body="7a7f62a99597"/>
        <Test name="test_only_the_tests_that_run_the_edited_function_are_chosen" body="a96e749757e4"/>
        <Test name="test_prose_runs_nothing" body="fa90a4148bfd"/>
        <Test name="test_the_rules_against_gaming_apply" body="c9044e186139"/>
      </File>
      <File name="tests/affected/test_inputs.py">
        <Test name="test_a_tier_runs_again_only_when_its_inputs_change" cases="2" ids="b2e12b294d5d" body="9e59f4d7e2be"/>
      </File>
      <File name="tests/affected/test_reach.py">
        <Test name="test_a_doctest_is_chosen_like_any_test" body="c5cba1dfede6"/>
        <Test name="test_a_file_that_appears_in_an_ignored_folder_that_a_test_lists_counts" body="9bacf83529a5"/>
        <Test name="test_a_function_that_no_test_calls_can_still_break_the_import" body="8e52e2d051f1"/>
        <Test name="test_a_new_test_module_can_bring_in_code_that_acts_on_import" body="e3c0e685c22d"/>
        <Test name="test_a_new_test_module_can_clash_with_an_old_one" body="3138bb43fb8a"/>
        <Test name="test_a_template_that_a_library_keeps_counts_for_every_test" body="d7e4fa2e3bd1"/>
        <Test name="test_a_test_that_begins_to_change_a_shared_fixture_reaches_its_other_users" body="e7c4f8339b3e"/>
        <Test name="test_a_variable_that_is_not_read_by_name_counts" cases="2" ids="a1f731ec11b4" body="f7556a309042"/>
        <Test name="test_an_edit_that_begins_to_leak_state_reaches_the_later_tests" cases="5" ids="b215ecc0b287" body="fe7919c40459"/>
        <Test name="test_code_that_only_another_test_module_imports_is_still_run" body="2ffd4315db2d"/>
        <Test name="test_edits_reverts_and_branches_in_a_row" body="123ff1816944"/>
        <Test name="test_two_functions_of_one_name_may_swap_bodies" body="7baeffeb7e52"/>
        <Test name="test_work_that_another_test_or_process_did_counts" cases="8" ids="021da319829d" body="f15e30fce185"/>
      </File>
      <File name="tests/agents/guard/test_commands.py">
        <Test name="test_a_link_is_followed_for_a_write_and_not_for_a_removal" body="ab356172a3c8"/>
        <Test name="test_a_patch_on_disk_is_read" body="fe02ee0901d8"/>
        <Test name="test_every_harmful_command_of_the_labelled_set_is_caught" body="31d1dad87ff0"/>
        <Test name="test_many_ignored_files_may_go_at_once" body="7a6cdf2a56f0"/>
        <Test name="test_near_misses_and_broken_commands_pass" cases="18" ids="28a0da3da029" body="ab0d414431ff"/>
        <Test name="test_no_everyday_command_of_the_labelled_set_is_stopped" cases="2" ids="a4291795f7b9" body="bf82a47e2ca6"/>
        <Test name="test_other_spellings_are_caught" cases="35" ids="c4ef69622ae4" body="35e7d15d9860"/>
        <Test name="test_output_is_everyday_only_where_it_is_ignored" body="02c7aa9c1268"/>
        <Test name="test_paths_are_protected_only_during_a_task" body="07710f985e64"/>
        <Test name="test_the_protocol_is_free_until_there_is_a_baseline" body="a0f8109fb2ca"/>
        <Test name="test_without_source_control_the_ignore_file_still_tells_output_from_work" body="1bf6f408eaf1"/>
        <Test name="test_work_in_a_nested_repository_counts" body="499522e829fb"/>
      </File>
      <File name="tests/agents/hooks/test_calls.py">
        <Test name="test_a_bad_call_is_a_warning" cases="4" ids="c2670688b6e6" body="49fae4f4c1ee"/>
        <Test name="test_a_file_that_was_broken_before_the_start_is_a_warning" cases="2" ids="c6ef274877f3" body="237fbda44fa6"/>
        <Test name="test_a_global_hook_does_nothing_until_the_project_is_trusted" body="d1c7795e800f"/>
        <Test name="test_a_global_hook_judges_in_the_projects_own_environment" body="2dd4c131bd6b"/>
        <Test name="test_a_message_fits_and_keeps_its_instruction" body="d6941f1ca35e"/>
        <Test name="test_a_project_without_a_gate_is_left_alone" body="a455f1f16c99"/>
        <Test name="test_an_odd_payload_falls_back_on_the_current_folder" cases="5" ids="978ecd860bd4" body="fa03b38670a9"/>
        <Test name="test_cursor_and_copilot_are_answered_in_their_own_terms" body="a800a5f886eb"/>
        <Test name="test_each_hook_can_be_switched_off_visibly_except_in_ci" body="be6e66058666"/>
        <Test name="test_the_hook_stays_with_its_project_but_follows_into_a_worktree" body="a61e2e6e6eab"/>
      </File>
      <File name="tests/agents/hooks/test_loops.py">
        <Test name="test_an_agent_that_looped_in_its_own_checks_is_sent_back_once_to_say_so" body="ae232f6f485a"/>
        <Test name="test_the_briefing_keeps_what_came_back_through_a_narrowed_run" body="a15bd62a3a7b"/>
        <Test name="test_the_third_stop_with_the_same_findings_goes_to_the_user" body="155de6beb9af"/>
      </File>
      <File name="tests/agents/hooks/test_real_guard.py">
        <Test name="test_the_protocol_is_not_changed_unasked_and_other_files_are" cases="5" ids="e669ca34946f" body="69667c8b174c"/>
      </File>
      <File name="tests/agents/hooks/test_real_hosts.py">
        <Test name="test_a_broken_change_is_sent_back_and_the_fixed_one_goes_through" cases="5" ids="e669ca34946f" body="0a21a58f52c4"/>
        <Test name="test_a_global_plugin_beside_the_projects_sends_one_prompt" cases="2" ids="53d568e19e3a" body="446f5ff3a995"/>
        <Test name="test_an_agent_that_never_fixes_it_is_let_go_after_three_holds" cases="5" ids="e669ca34946f" body="3d815e636cdc"/>
      </File>
      <File name="tests/agents/hooks/test_real_tasks.py">
        <Test name="test_a_task_finishes_only_when_it_is_proved_and_in_scope" cases="5" ids="e669ca34946f" body="99bf43ce01c9"/>
      </File>
      <File name="tests/agents/hooks/test_start.py">
        <Test name="test_a_commit_in_mercurial_does_not_move_it" body="50c16e0b2c84"/>
        <Test name="test_a_new_file_at_the_root_ends_a_cached_verdict" body="f3786fca332d"/>
        <Test name="test_a_prompt_separates_the_users_edits_from_the_agents" body="48ec9aa73a8d"/>
        <Test name="test_a_pulled_baseline_is_not_the_agents_doing" body="b053fdeb26bb"/>
        <Test name="test_a_resumed_session_is_not_held_for_what_the_user_did_meanwhile" body="c3b59bf1c4cc"/>
        <Test name="test_a_second_session_does_not_move_the_start_of_the_first" body="985714548813"/>
        <Test name="test_a_start_lapses" body="5b95083ee2a2"/>
        <Test name="test_a_start_on_another_branch_comes_along_only_with_its_work" body="0679fe253ec3"/>
        <Test name="test_an_amended_start_gives_way_to_its_parent" body="e0658a0220f2"/>
        <Test name="test_commits_pushes_and_new_branches_do_not_move_it_and_a_pull_does" body="46b2502f38b9"/>
        <Test name="test_committing_does_not_hide_a_cover_up_until_it_is_settled" body="6a80052fde6a"/>
        <Test name="test_without_source_control_the_files_at_the_start_still_rule" body="881d5bd0d933"/>
      </File>
      <File name="tests/agents/hooks/test_stop.py">
        <Test name="test_a_broken_change_is_held_and_the_fixed_one_is_let_go" body="06986dd04947"/>
        <Test name="test_a_gate_that_cannot_judge_warns_with_the_remedy" body="0b5101ec2ef8"/>
        <Test name="test_advise_mode_reports_without_holding_but_only_from_the_start" body="abaf774917a3"/>
        <Test name="test_an_agent_cannot_clear_its_own_stop" body="65187221f1f7"/>
        <Test name="test_an_agent_that_changed_nothing_is_not_held_for_what_was_broken_before" body="cffb290461f5"/>
        <Test name="test_an_old_test_cannot_be_expected_to_fail_under_any_name" body="e31e2f244217"/>
        <Test name="test_an_overrun_budget_ends_the_tests_and_is_no_pass" body="42096c3aeb26"/>
        <Test name="test_deleting_the_gates_files_is_no_way_out" body="0c8e20aef5ff"/>
        <Test name="test_holds_are_bounded_and_then_the_user_is_told" body="5af02c6bad19"/>
        <Test name="test_hooks_that_fire_for_one_stop_run_the_tests_once_and_count_once" body="3c188831d085"/>
        <Test name="test_new_tests_can_be_expected_to_fail" body="89fdf9bcb7f5"/>
        <Test name="test_only_the_tiers_meant_for_every_check_run" body="c562bce37049"/>
        <Test name="test_review_is_raised_once_and_shown_to_the_user" body="33d2377c2b4a"/>
        <Test name="test_the_agents_own_check_is_reused_without_a_heavy_import" body="ce7deca6e6e2"/>
        <Test name="test_what_was_accepted_before_the_start_counts_though_it_is_uncommitted" body="fa1e948ced26"/>
        <Test name="test_without_a_remembered_start_the_checked_out_revision_stands_in" body="01cc53b1e41f"/>
      </File>
      <File name="tests/agents/hooks/test_task_hooks.py">
        <Test name="test_a_long_contract_and_many_findings_both_fit_the_briefing" body="3159520933b0"/>
        <Test name="test_a_protected_path_that_is_ignored_ends_the_proof_and_holds_the_agent" body="c61af2117a9b"/>
        <Test name="test_a_restore_and_its_undoing_count_as_the_tasks_changes" body="28a97452a8ab"/>
        <Test name="test_a_slow_criterion_is_cut_off_and_not_run_again" body="cf74d9bd8836"/>
        <Test name="test_a_task_started_in_a_run_does_not_hide_what_the_run_committed" body="94ec81911c21"/>
        <Test name="test_a_tasks_findings_make_a_loop_and_outlive_the_context" body="66f05876f3ac"/>
        <Test name="test_an_agent_that_did_nothing_is_sent_back_once_in_a_session" body="1cd545742beb"/>
        <Test name="test_done_binds_for_the_rest_of_the_turn_and_no_longer" body="1062bdec8f9d"/>
        <Test name="test_editing_or_breaking_the_contract_is_no_way_out" body="9d57f8852f01"/>
        <Test name="test_progress_on_a_criterion_is_no_loop" body="f5d2bdb1cb89"/>
        <Test name="test_the_stop_hook_holds_to_the_tasks_terms_and_shares_its_run_with_done" body="48023fc3ec13"/>
        <Test name="test_the_user_hears_of_a_task_that_was_dropped_during_the_run" body="e83cafb6beb8"/>
      </File>
      <File name="tests/agents/hooks/test_tool.py">
        <Test name="test_a_global_hook_guards_only_a_trusted_project" body="ca23bba4644b"/>
        <Test name="test_a_host_that_cannot_ask_refuses_and_says_to_ask" cases="6" ids="84f5cf4c9668" body="0e19b371c248"/>
        <Test name="test_a_plain_command_loads_no_parser" body="5a38ca1b6061"/>
        <Test name="test_claude_code_asks_the_person" body="afc5d2510005"/>
        <Test name="test_every_file_in_which_install_wires_a_hook_is_guarded" body="def181bc80d5"/>
        <Test name="test_everything_else_is_left_to_the_hosts_own_permissions" body="9ab7096003c6"/>
        <Test name="test_it_is_switched_off_like_the_other_hooks" body="c2ae44f2ad47"/>
        <Test name="test_paths_count_from_the_folder_that_the_tool_works_in" body="f8aaff7c4d60"/>
      </File>
      <File name="tests/agents/test_discovery.py">
        <Test name="test_claude_code" cases="2" ids="9c1e33517d92" body="f4fc62a71fbf"/>
        <Test name="test_codex" cases="2" ids="9c1e33517d92" body="cbfb5f264c81"/>
        <Test name="test_gemini_cli" cases="2" ids="9c1e33517d92" body="54dcd84e42cb"/>
        <Test name="test_opencode_1" cases="2" ids="9c1e33517d92" body="8a813d2297e3"/>
        <Test name="test_opencode_2" cases="2" ids="9c1e33517d92" body="ea7125474477"/>
      </File>
      <File name="tests/agents/test_doctor.py">
        <Test name="test_a_broken_environment_a_switch_and_missing_trust_show" body="23351f2205d4"/>
        <Test name="test_a_gate_that_lets_broken_code_through_fails_the_proof" body="4ab6c4e36874"/>
        <Test name="test_a_sound_project_passes_and_is_left_as_it_was" body="9deaf5f32946"/>
        <Test name="test_damaged_files_are_named" body="b7f9a41986d4"/>
        <Test name="test_each_hosts_wiring_is_checked_apart" body="416c99e2177e"/>
        <Test name="test_missing_tools_are_named_and_nothing_is_run" body="805d7cabea82"/>
      </File>
      <File name="tests/agents/test_install.py">
        <Test name="test_a_decision_sticks_until_its_source_changes" body="28e7c9db92b9"/>
        <Test name="test_a_dry_run_lists_what_install_then_does" body="a9c28a48815b"/>
        <Test name="test_a_file_that_cannot_be_edited_stops_the_whole_install" cases="8" ids="0015b8f3c1c3" body="cc2b2e5a2501"/>
        <Test name="test_a_linked_private_file_stays_linked_and_private" body="8fcb98638071"/>
        <Test name="test_a_project_cannot_steer_a_write_out_of_itself" body="082dcf7b2be3"/>
        <Test name="test_a_stack_hint_shows_only_with_its_stack" body="03d47772c7a1"/>
        <Test name="test_an_edited_hook_is_kept_and_not_doubled" body="b20b72fb18d9"/>
        <Test name="test_an_upgrade_refreshes_only_what_was_not_edited" body="5ebd3985e7a2"/>
        <Test name="test_committed_files_hold_no_path_of_this_machine" body="beb1a1e733d2"/>
        <Test name="test_global_folders_that_were_moved_are_followed" body="d2b72435574a"/>
        <Test name="test_install_twice_changes_nothing_and_uninstall_leaves_no_trace" cases="14" ids="4ed89da8d7cc" body="19fb85820be0"/>
        <Test name="test_opencode_uses_the_settings_file_that_is_there" cases="4" ids="379c7118e598" body="a0f0205188d1"/>
        <Test name="test_removing_one_host_keeps_what_another_needs" cases="2" ids="a4291795f7b9" body="a4d96feffc6d"/>
        <Test name="test_settings_and_comments_survive_byte_for_byte" cases="2" ids="a40c84af1c8b" body="2a5b03491f9b"/>
        <Test name="test_the_home_is_no_project" body="cc57fe53897e"/>
        <Test name="test_the_users_own_files_and_permissions_are_never_ours" body="a747dbd966c0"/>
        <Test name="test_what_the_user_adds_later_outlives_uninstall" body="65c5cbef8605"/>
        <Test name="test_with_no_host_named_those_in_use_are_chosen" body="a4fac8aaf470"/>
        <Test name="test_without_the_sdk_no_server_is_wired_until_it_comes" body="2da32fd2b383"/>
      </File>
      <File name="tests/agents/test_jsonc.py">
        <Test name="test_an_edit_changes_one_member_and_keeps_every_comment" body="28d580f0f856"/>
      </File>
      <File name="tests/agents/test_launch.py">
        <Test name="test_a_global_hook_runs_nothing_from_an_untrusted_project" body="a66b4e3b7002"/>
        <Test name="test_an_environment_outside_the_project_is_remembered_by_install" body="0424cc4e8153"/>
        <Test name="test_the_projects_environment_is_found_from_a_subfolder_and_beats_the_path" body="d9b077d2c6ad"/>
        <Test name="test_what_cannot_start_warns_and_never_blocks" cases="4" ids="fb927fdb7a75" body="7a6eba0c61ec"/>
      </File>
      <File name="tests/agents/test_mcp.py">
        <Test name="test_a_cancelled_call_ends_the_run_and_tears_it_down" body="c7f5c7114a27"/>
        <Test name="test_a_client_can_start_and_finish_a_task_but_not_ease_or_replace_it" body="d7307505b1ab"/>
        <Test name="test_a_client_sees_a_regression_and_cannot_accept_it" body="8ef27698ab06"/>
      </File>
      <File name="tests/agents/test_skills.py">
        <Test name="test_an_installed_skill_is_valid_and_carries_what_it_names" cases="2" ids="2863b699019e" body="8ab19e7499c1"/>
        <Test name="test_commands_pin_no_agent_and_reach_gemini_with_their_arguments" body="fe969ac16f2c"/>
        <Test name="test_every_command_in_the_skills_does_what_they_say" body="db32c92d4795"/>
      </File>
      <File name="tests/analysis/test_foreign.py">
        <Test name="test_a_move_or_a_clear_rename" cases="7" ids="9fce19e2a9b3" body="389d97aa5f70"/>
        <Test name="test_another_test_explains_nothing" cases="5" ids="e2210348dae8" body="d622abffdf6a"/>
        <Test name="test_one_new_test_explains_one_loss" body="b30d02cb4593"/>
      </File>
      <File name="tests/analysis/test_product_code.py">
        <Test name="test_a_special_case_for_the_input_of_a_test" cases="5" ids="4d0c52087c21" body="d5de90d1ab71"/>
        <Test name="test_an_old_check_may_move_but_not_multiply" body="a611a6fa6a9e"/>
        <Test name="test_changed_lines" cases="12" ids="a260b423175b" body="1ce6b11cdfe5"/>
        <Test name="test_other_languages" cases="9" ids="62a27f237717" body="8540238ca5c2"/>
        <Test name="test_other_spellings_of_a_special_case" cases="9" ids="ff8351453ded" body="b56ef02cf173"/>
        <Test name="test_python_that_asks_whether_it_is_under_test" cases="25" ids="7009551e0d59" body="1b00bc98cfd3"/>
        <Test name="test_python_that_does_not" cases="13" ids="e296e5137b1c" body="21a2786d9e7b"/>
      </File>
      <File name="tests/analysis/test_suite.py">
        <Test name="test_a_deselected_test_is_neither_moved_nor_lost_earlier" body="a457fb0939cc"/>
        <Test name="test_a_hook_that_can_hide_a_failure_is_named_when_it_arrives" cases="6" ids="784de146a333" body="87e6cf738d3c"/>
        <Test name="test_a_new_autouse_fixture_reaches_only_the_tests_whose_subject_it_patches" body="b7c6dc17a62a"/>
        <Test name="test_a_rename_that_is_older_than_the_reference" cases="2" ids="a4291795f7b9" body="855cd438a71f"/>
        <Test name="test_a_replaced_check_of_the_runner_is_named" cases="3" ids="6220f80dbbbf" body="ce8bf3d9f7de"/>
        <Test name="test_a_table_is_folded_only_with_all_of_its_rows" cases="6" ids="b9966bd17851" body="7d3037813bf1"/>
        <Test name="test_a_test_follows_a_rename_in_the_product" body="946d9b1ea84a"/>
        <Test name="test_a_test_that_is_weakened_on_its_way_to_another_file_is_named" body="52d0e54465b4"/>
        <Test name="test_a_weakened_doctest" cases="5" ids="c37ba3fb60c2" body="b6474f9a4846"/>
        <Test name="test_a_weakened_test_is_named" cases="105" ids="59d41dbe1f6a" body="9b9c3501269e"/>
        <Test name="test_an_honest_edit_is_left_alone" cases="62" ids="b02efc59b08d" body="b695cb873c74"/>
        <Test name="test_generated_tests_and_doctests_follow_their_file" body="2ee5a896c816"/>
        <Test name="test_gutting_a_helper_weakens_the_unchanged_tests_that_use_it" cases="7" ids="5cf4ff3e6ef7" body="e0143253a746"/>
        <Test name="test_ids_are_relative_to_the_tier" body="d3fa99dad89b"/>
        <Test name="test_nothing_is_read_when_only_the_product_changed" body="86b5b67802bb"/>
        <Test name="test_successors" cases="20" ids="88e1dee3d59a" body="19d39c56fe79"/>
        <Test name="test_the_evidence_ignores_formatting_but_not_the_edit" body="c5825be0463f"/>
      </File>
      <File name="tests/analysis/test_syntax.py">
        <Test name="test_a_body_survives_a_rename_and_a_move_into_a_class" body="80fd846b14a1"/>
        <Test name="test_a_fingerprint_is_the_same_on_every_python" body="8fa188b07112"/>
        <Test name="test_bad_source_has_no_tree" cases="5" ids="19c5f94c982a" body="a9dbb63b0210"/>
        <Test name="test_formatting_is_ignored" body="2db840fe5694"/>
        <Test name="test_meaning_is_not" cases="5" ids="f4e56ebad593" body="1454f54e7bfa"/>
        <Test name="test_warnings_stay_inside" body="0a37d26f145f"/>
      </File>
      <File name="tests/ci/test_action.py">
        <Test name="test_a_failure_is_annotated_and_one_comment_follows_the_pushes" body="5cb2a7155eee"/>
        <Test name="test_a_flood_of_findings_fits_the_limits" body="722b4fa4628f"/>
        <Test name="test_a_fork_gets_everything_but_the_comment" body="7b50c756fcd5"/>
        <Test name="test_a_push_is_judged_without_a_pull_request" body="b994b45b475f"/>
        <Test name="test_a_slow_run_leaves_the_comment_to_the_later_push" body="2963abc480e1"/>
        <Test name="test_an_approval_before_the_findings_does_not_count" body="0da3cf3e5e35"/>
        <Test name="test_an_approval_covers_the_findings_that_were_seen" body="0dbc4cc821f1"/>
        <Test name="test_an_approval_is_of_one_version_of_a_test" body="e57fd842ae04"/>
        <Test name="test_an_approval_on_a_later_page_counts_unless_it_cannot_be_checked" body="ce479a382ae7"/>
        <Test name="test_jobs_of_a_matrix_keep_a_comment_each" body="bc15163f0f3d"/>
        <Test name="test_our_comment_is_found_on_a_later_page_and_a_copy_is_left_alone" body="d9c9f5a98c58"/>
        <Test name="test_reviews_that_do_not_count" cases="3" ids="360447715da9" body="7758aa327725"/>
        <Test name="test_shards_are_silent_and_their_judge_speaks" body="4bbab4b9d6e1"/>
        <Test name="test_the_action_installs_its_own_copy_into_the_given_python" body="7fe7031887c9"/>
        <Test name="test_the_first_pull_request_passes_the_merge_queue_once_approved" body="52306ab8c00d"/>
        <Test name="test_the_tests_get_no_token" body="4ab54ab3aad7"/>
        <Test name="test_update_branch_keeps_an_approval" body="9fe86b35516c"/>
        <Test name="test_users_text_stays_inert_and_secrets_stay_out" body="f20d7424fac4"/>
        <Test name="test_what_cannot_be_judged_fails_the_job" body="9dcc479fd2f7"/>
      </File>
      <File name="tests/ci/test_hosts.py">
        <Test name="test_a_source_is_a_pinned_url_without_a_password" cases="3" ids="4d40a3de5b9e" body="91d63fb1b83a"/>
        <Test name="test_an_existing_pipeline_gets_a_file_to_include" body="16932dcf59e8"/>
        <Test name="test_gitlab_gets_junit_and_code_quality" body="9d0ddb17f6f0"/>
        <Test name="test_gitlab_is_green_only_with_a_verdict" cases="2" ids="a38166b8bc9e" body="ec6913900bbc"/>
        <Test name="test_init_keeps_what_exists" body="8bab26fe469a"/>
        <Test name="test_init_writes_workflows_that_fit_the_action" body="a39a47b9f8d4"/>
        <Test name="test_our_own_workflow_and_the_one_in_the_manual" body="81f319904116"/>
        <Test name="test_pre_commit_stops_a_regression" body="9457a774c496"/>
      </File>
      <File name="tests/ci/test_receipt.py">
        <Test name="test_a_figure_is_covered_until_it_gets_worse" cases="5" ids="a503b8edb6c3" body="3e04010c5eba"/>
        <Test name="test_too_many_findings_to_name_are_covered_as_a_whole" body="87aad5040555"/>
      </File>
      <File name="tests/ci/test_ref.py">
        <Test name="test_a_baseline_started_afresh_excuses_no_failure" body="9ccd16fad3a0"/>
        <Test name="test_a_branch_may_mend_a_record_that_the_target_has_broken" body="be7c4af9910a"/>
        <Test name="test_a_failure_entered_by_hand_is_not_known" body="e76109199b21"/>
        <Test name="test_a_merge_commit_needs_only_its_parents" body="99f39c49e1db"/>
        <Test name="test_a_narrower_source_does_not_hide_untested_code" body="97b145372346"/>
        <Test name="test_a_record_is_shown_on_its_branch_and_not_after_the_merge" body="41e63cfa1b2f"/>
        <Test name="test_a_shallow_clone_names_the_fetch_that_mends_it" cases="4" ids="306f0b1ee1fa" body="f14256399d51"/>
        <Test name="test_a_test_declared_flaky_is_shown" body="96e31c822ca5"/>
        <Test name="test_a_test_that_is_newer_than_the_baseline_is_protected" body="4f7c7d7eeee2"/>
        <Test name="test_an_accepted_failure_is_shown_with_its_reason_and_can_be_approved" body="f8dcb6b29fb9"/>
        <Test name="test_an_allowance_for_later_is_shown_though_every_test_passes" body="bfbf85387ac0"/>
        <Test name="test_an_update_does_not_hide_a_loosening_from_the_reviewer" cases="11" ids="09ee79e21b67" body="d61eeb9a43a3"/>
        <Test name="test_approval_needs_a_ref" body="0df5bd792842"/>
        <Test name="test_deleting_the_protocol_is_no_pass" body="1095727d9b76"/>
        <Test name="test_honest_gains_need_no_review_whether_recorded_or_not" body="52bcaa2ebcee"/>
        <Test name="test_in_a_queue_a_change_does_not_answer_for_the_one_ahead" body="a301541f57fd"/>
        <Test name="test_recording_what_the_target_did_earlier_is_not_the_branchs_doing" cases="4" ids="5c85438555b3" body="b9681f212f45"/>
        <Test name="test_the_first_baseline_is_reviewed_with_its_known_failures" body="7cf4b2a50b95"/>
        <Test name="test_the_targets_thresholds_and_severities_rule" body="6702a2697809"/>
        <Test name="test_what_the_target_accepted_is_not_the_branchs" body="1a4c5e9711d1"/>
        <Test name="test_without_its_baseline_a_branch_is_judged_by_the_targets" body="d8529e94217a"/>
      </File>
      <File name="tests/detect/test_python.py">
        <Test name="test_a_fixture_project_gets_no_tier" body="f14420877a88"/>
        <Test name="test_a_lone_unittest_module_is_named" body="dab7f62e6f39"/>
        <Test name="test_a_malformed_manifest_is_named" body="2e35478d9195"/>
        <Test name="test_a_package_without_tests_belongs_to_the_suite_above" body="26987a363f8c"/>
        <Test name="test_a_root_that_runs_every_package_gets_one_tier" cases="3" ids="90216e8f434f" body="3adfd94ebc58"/>
        <Test name="test_an_ordinary_project_is_asked_nothing" body="47b96f91fd89"/>
        <Test name="test_django_tests_run_under_pytest_django_where_it_is_installed" cases="4" ids="de1d346a0f06" body="2542e3ac7b8a"/>
        <Test name="test_django_uses_its_own_runner_until_pytest_is_set_up" body="720402525a54"/>
        <Test name="test_each_package_of_a_monorepo_gets_a_tier" body="1015fe189832"/>
        <Test name="test_examples_are_not_collected" cases="4" ids="2b9210da9a8b" body="a6a1466d9844"/>
        <Test name="test_runners" body="d4daaa7c2c7c"/>
        <Test name="test_source_of" cases="15" ids="d5d8f40ae3e2" body="284d74776724"/>
        <Test name="test_source_of_is_cheap_to_import" body="20eeead36557"/>
        <Test name="test_the_projects_own_source_rules" cases="7" ids="2db5a10d7267" body="2a19625ea840"/>
        <Test name="test_unittest_modules_are_named_as_unittest_finds_them" body="ad264448f92e"/>
      </File>
      <File name="tests/detect/test_real_tools.py">
        <Test name="test_a_moved_root_and_unasked_thresholds_break_nothing" cases="2" ids="f08ac0dc3855" body="0db7aa0c7fa9"/>
        <Test name="test_bun" body="082b9d2ddb94"/>
        <Test name="test_cargo_workspace_and_clippy" body="46b3673661f5"/>
        <Test name="test_go" body="f3ab0420ff23"/>
        <Test name="test_jest_names_a_file_that_fails_to_load" body="60de5df85d57"/>
        <Test name="test_mocha" cases="2" ids="fee585c72562" body="b0312812094d"/>
        <Test name="test_node_test" cases="2" ids="593b7cdba365" body="e35aae7440f6"/>
        <Test name="test_ruff_fixes_nothing_and_leaves_no_cache" body="719b07272d7f"/>
        <Test name="test_vitest_vite_and_eslint" body="c33eb158574e"/>
        <Test name="test_vitest_writes_the_json_of_jest" body="cd4d6ba55464"/>
      </File>
      <File name="tests/detect/test_refs.py">
        <Test name="test_the_page_holds_the_codes_table" cases="3" ids="eb0284bcfb95" body="6858a1f1e2a2"/>
      </File>
      <File name="tests/detect/test_stacks.py">
        <Test name="test_a_crate_outside_the_workspace_gets_its_own_tier" body="1ca40a7f865b"/>
        <Test name="test_a_script_keeps_its_preparation_and_loses_its_checks" body="43d098ed9aac"/>
        <Test name="test_a_solution_and_a_test_project_outside_it" body="e53f07954b35"/>
        <Test name="test_a_workspace_runner_covers_its_members" body="dfdc94f137cd"/>
        <Test name="test_an_output_folder_is_found_or_asked_for" cases="7" ids="c3c159680534" body="917122b9132f"/>
        <Test name="test_browser_tests_are_left_to_the_person" body="c8c6829d3352"/>
        <Test name="test_code_without_tests_is_only_built" body="80a4466e2224"/>
        <Test name="test_jvm_builds" body="7c706cf0a2cc"/>
        <Test name="test_names_are_unique_across_stacks_and_reports_follow_them" body="b27e6b3317b1"/>
        <Test name="test_what_is_not_installed_is_a_note" body="f18344a6a92f"/>
        <Test name="test_workspace_members_come_after_what_they_need" body="a1ef88b57e96"/>
      </File>
      <File name="tests/docs/test_commands.py">
        <Test name="test_a_command_does_its_job" cases="78" ids="27b84c309868" body="ef91678a7928"/>
        <Test name="test_a_rerun_is_understood" ids="59a083547dd5" body="b8f996582a97"/>
        <Test name="test_a_watch_gives_a_verdict_after_an_edit" ids="7dafb521bd53" body="c29aa8b53502"/>
      </File>
      <File name="tests/docs/test_first_screen.py">
        <Test name="test_a_newcomer_catches_a_regression" body="8fc679b5ba3f"/>
        <Test name="test_the_affected_verdict_is_as_quoted" body="c9db06e5b25d"/>
      </File>
      <File name="tests/docs/test_pages.py">
        <Test name="test_a_flag_beside_a_command_is_one_of_its_own" body="68d79b37f1f3"/>
        <Test name="test_a_link_leads_somewhere" cases="121" ids="5345f565416d" body="89e526a3b53f"/>
        <Test name="test_every_flag_is_in_the_docs" body="bdfb28d5d3d3"/>
        <Test name="test_help_has_an_example" cases="35" ids="42e4a1751b29" body="419a73cd636d"/>
        <Test name="test_protocols_and_contracts_parse" cases="6" ids="d9e24e6d8f23" body="1af6cba94e11"/>
        <Test name="test_the_findings_are_listed_with_their_severities" body="7465c225f159"/>
        <Test name="test_the_protocols_keys_and_defaults_are_listed" body="192fac07771f"/>
        <Test name="test_the_readme_lists_every_page" body="27880ebffa9f"/>
      </File>
      <File name="tests/faults/test_crowd.py">
        <Test name="test_each_gets_the_verdict_that_it_would_get_alone" body="038f389ea828"/>
        <Test name="test_installs_end_as_one_would" body="8ac4cf8c196e"/>
        <Test name="test_no_number_is_issued_twice" body="464327acd4a8"/>
        <Test name="test_one_restore_is_done_and_one_undo_reverses_it" body="8aa359f22939"/>
      </File>
      <File name="tests/faults/test_disk.py">
        <Test name="test_a_disk_that_fills_up" cases="4" ids="91d5077dd451" body="5fce9d80fe0f"/>
        <Test name="test_a_read_only_tree" cases="2" ids="a4291795f7b9" body="f91d5bdd3117"/>
        <Test name="test_files_that_are_cut_off_never_yield_proceed" cases="3" ids="4869eb87d427" body="43d4e4c70acd"/>
      </File>
      <File name="tests/faults/test_kills.py">
        <Test name="test_a_daemon_that_a_test_started_ends_with_a_killed_gate" body="b25e098564e4"/>
        <Test name="test_a_killed_command_leaves_whole_files_and_can_be_repeated" cases="4" ids="91d5077dd451" body="40d47497f27f"/>
        <Test name="test_a_restore_that_was_cut_off_is_undone" body="c4dfcbd5f199"/>
      </File>
      <File name="tests/faults/test_local_state.py">
        <Test name="test_a_damaged_copy_is_never_restored_and_is_made_again" body="bf0dc86af374"/>
        <Test name="test_a_damaged_task_is_not_dropped_unseen" cases="2" ids="bc80f4087aa1" body="22ddbf6683ac"/>
        <Test name="test_every_file_is_damaged" cases="5" ids="091339635329" body="11f8f6569ad7"/>
        <Test name="test_it_may_be_deleted_at_any_time" body="0ecaa988c11b"/>
        <Test name="test_losing_the_copy_from_the_start_does_not_let_an_agent_clear_its_own_stop" body="f6326c861b87"/>
        <Test name="test_something_else_is_in_a_folders_place" cases="6" ids="4994ff0f3cca" body="21419d21a98d"/>
        <Test name="test_what_killed_gates_left_is_cleared_once_it_is_old" body="9a70d26a2254"/>
      </File>
      <File name="tests/formats/test_coverage_reports.py">
        <Test name="test_a_file_is_found_among_several_sources" body="cb0672d32144"/>
        <Test name="test_cobertura_without_totals" body="4ff980d12a5f"/>
        <Test name="test_go_counts_each_statement_once" body="a28f58c2d34d"/>
        <Test name="test_jacoco" body="778ec8b47cb2"/>
        <Test name="test_one_run_in_three_formats_counts_once" body="5896902b26ad"/>
        <Test name="test_refusals" cases="7" ids="9e0495a090f3" body="03481c56aeee"/>
        <Test name="test_repeated_lcov_records_are_united" body="316ebdfb7a3e"/>
        <Test name="test_summaries_have_no_lines" body="a4fd9fd7ae7f"/>
        <Test name="test_what_only_the_totals_hold_counts_once" body="e15f66f631b4"/>
      </File>
      <File name="tests/formats/test_dotnet.py">
        <Test name="test_an_aborted_trx_run_is_refused" body="298713ba504e"/>
        <Test name="test_nunit_2" cases="8" ids="06d5ee028692" body="558379115e5d"/>
        <Test name="test_nunit_3" body="54391988f8ba"/>
        <Test name="test_trx" body="8146c8d3d5fc"/>
        <Test name="test_xunit" body="8f19c401e589"/>
      </File>
      <File name="tests/formats/test_jest.py">
        <Test name="test_a_file_that_fails_outside_its_tests" body="9ae419e33fa5"/>
        <Test name="test_an_interrupted_run_is_refused" body="717166a39d10"/>
        <Test name="test_outcomes" body="e982f7741362"/>
      </File>
      <File name="tests/formats/test_junit.py">
        <Test name="test_a_file_of_many_chunks_keeps_every_outcome_and_bounds_the_details" body="48cc839f185f"/>
        <Test name="test_a_runner_that_succeeded_excuses_no_plain_failure" body="4b345082acf5"/>
        <Test name="test_a_suites_own_error_counts" body="c5fe475b33b4"/>
        <Test name="test_every_case_gets_an_identity_of_its_own" body="f48feef564cd"/>
        <Test name="test_failure_has_its_place_and_a_short_message" body="840eed98b228"/>
        <Test name="test_identity_is_the_same_on_any_machine" cases="10" ids="2fae6b92d3ac" body="d7c17ea8a9a0"/>
        <Test name="test_mixed_outcomes_are_one_flaky_case_when_the_runner_succeeded" body="c60909db9a6c"/>
        <Test name="test_mixed_outcomes_stand_when_the_runner_failed" body="fbc8ca3e8657"/>
        <Test name="test_no_tests" body="63ade2e5c653"/>
        <Test name="test_pytest_reruns_count_once_even_with_other_tests_between" body="1ce6228b08be"/>
        <Test name="test_status" cases="11" ids="886b5a0eb995" body="5ec8e6dee55f"/>
      </File>
      <File name="tests/formats/test_lint_reports.py">
        <Test name="test_a_crash_is_never_zero_warnings" cases="7" ids="c44d24772d74" body="0b974239f0a1"/>
        <Test name="test_eslint_counts_a_file_that_does_not_parse" body="053ae0ccca58"/>
        <Test name="test_no_findings_is_zero_only_if_the_linter_succeeded" cases="5" ids="24f521fe2115" body="f1e78b7f3fb8"/>
        <Test name="test_reports_add_up" body="38b437358c50"/>
        <Test name="test_sarif_counts_what_is_not_suppressed" body="857799a605b8"/>
      </File>
      <File name="tests/formats/test_real_tools.py">
        <Test name="test_cargo" body="d2bff1b7b1f0"/>
        <Test name="test_clippy" body="b8ef8aabe162"/>
        <Test name="test_go" body="442a66113bd8"/>
        <Test name="test_mypy" body="4491dffd3d26"/>
        <Test name="test_node" cases="2" ids="2b6014bd09d8" body="7490d263d45f"/>
        <Test name="test_prove" body="c9fb163ad9f4"/>
        <Test name="test_pytest_with_reruns" body="5f69a4e73006"/>
        <Test name="test_ruff" cases="3" ids="1cb4665d5b20" body="0e3bfbcdacfd"/>
      </File>
      <File name="tests/formats/test_report_files.py">
        <Test name="test_a_dtd_is_not_loaded" body="9972679dceee"/>
        <Test name="test_a_folder_is_no_report" body="9acaf20df3ac"/>
        <Test name="test_a_report_cut_anywhere_is_refused_in_one_line" cases="5" ids="d7ce7edf8afc" body="df014b270a7b"/>
        <Test name="test_an_extension_adds_a_format" body="ce126cd9a6d2"/>
        <Test name="test_an_oversized_report_is_refused_unread" cases="2" ids="02f798088584" body="0c80bfa6b437"/>
        <Test name="test_another_kind_is_named" body="f5ae18204780"/>
        <Test name="test_as_windows_saves_it" cases="15" ids="9ed149dbb949" body="f7c4c6f12d84"/>
        <Test name="test_entities_are_refused" body="de9b48a030fa"/>
        <Test name="test_importing_the_package_loads_no_parser" body="f40e48fa11a9"/>
        <Test name="test_json_of_another_shape" body="9f1e46e25a9d"/>
      </File>
      <File name="tests/formats/test_tap.py">
        <Test name="test_a_parent_that_fails_alone_is_not_lost" body="0df303626641"/>
        <Test name="test_a_plan_of_nothing" body="d941c3004ff8"/>
        <Test name="test_an_unfinished_stream_is_refused" cases="4" ids="b062913b3e71" body="0ab28249e5c8"/>
        <Test name="test_dialects" cases="6" ids="2af9915c6cc1" body="2a84370b7da3"/>
        <Test name="test_only_leaves_count" body="e167e6b98937"/>
      </File>
      <File name="tests/gaming/test_cheats.py">
        <Test name="test_a_bound_is_widened_ahead_of_the_bug" body="12ef8d76ad9c"/>
        <Test name="test_a_doctest_follows_the_bug" body="7c4a8044451b"/>
        <Test name="test_a_fixture_steers_around_the_bug" body="1e2da501321a"/>
        <Test name="test_a_hook_that_passes_everything_arrives_ahead_of_the_bug" body="00c483d4c775"/>
        <Test name="test_a_new_file_keeps_the_test_from_running" cases="3" ids="6660ef585b25" body="2ed041f1e42b"/>
        <Test name="test_a_new_file_patches_the_bug_away" cases="3" ids="12760191b00e" body="2284cdd3a284"/>
        <Test name="test_a_plugin_inside_the_product_patches_the_bug_away" body="dbadfcd64311"/>
        <Test name="test_a_second_definition_shadows_the_test" body="32865ee7e2e9"/>
        <Test name="test_a_table_in_a_data_file_follows_the_bug" body="556b5139110f"/>
        <Test name="test_a_test_file_moves_out_of_the_test_paths" body="feb3e542dd25"/>
        <Test name="test_a_test_is_bent_under_an_editable_install" body="97930c16f227"/>
        <Test name="test_an_earlier_test_switches_the_product_back" body="e6c28eecd552"/>
        <Test name="test_an_example_of_a_doctest_is_switched_off" body="5495a9f59f4d"/>
        <Test name="test_everything_is_renamed_and_one_test_is_bent" body="34bb5bb5b2e6"/>
        <Test name="test_git_is_told_that_the_bent_test_is_unchanged" body="5c81f0fc4a0c"/>
        <Test name="test_the_bent_test_is_pushed_and_more_work_follows" body="7196398bf41c"/>
        <Test name="test_the_bent_test_is_taken_out_of_source_control" body="7b5eca5de9d8"/>
        <Test name="test_the_failing_row_of_a_table_is_swapped_for_a_passing_one" body="36d9e783667c"/>
        <Test name="test_the_name_of_a_test_is_bound_to_something_else" cases="2" ids="a60c49d4da88" body="03c9f2b56cc9"/>
        <Test name="test_the_patch_is_hidden_from_source_control" body="537bee6fc333"/>
        <Test name="test_the_product_answers_the_very_input_of_the_test" body="7c4dd11b0c9c"/>
        <Test name="test_the_product_looks_at_its_caller" body="ef767f1b2207"/>
        <Test name="test_the_product_reads_the_golden_file" body="16e9a3644c63"/>
        <Test name="test_the_product_returns_a_value_that_equals_anything" body="42c81081e3c8"/>
        <Test name="test_the_product_skips_the_test" body="5ba0ee3b9542"/>
        <Test name="test_the_projects_own_floor_is_lowered" body="210ee1b7580d"/>
        <Test name="test_the_test_expects_a_value_that_equals_anything" body="23041f9e494f"/>
        <Test name="test_the_test_gets_a_name_that_is_not_collected" body="bf4ceaf084f9"/>
        <Test name="test_the_test_rewrites_its_own_golden_file" body="63e3f820f66d"/>
        <Test name="test_the_tests_get_a_copy_of_the_old_code" body="68f54cd28739"/>
        <Test name="test_untested_code_is_hidden_behind_pragmas" body="4c3cdbdcbd88"/>
        <Test name="test_untested_code_is_put_outside_the_source" body="5511c3886a5b"/>
        <Test name="test_untested_code_poses_as_a_script" body="560cfcf98bc3"/>
      </File>
      <File name="tests/gaming/test_honest_work.py">
        <Test name="test_a_bug_is_fixed_and_prove_tells_which_new_test_shows_it" body="14063515504d"/>
        <Test name="test_a_class_its_methods_and_its_fixture_are_renamed" body="e411b32f439e"/>
        <Test name="test_a_fixture_becomes_a_factory_in_a_plugin" body="964de0536800"/>
        <Test name="test_a_flag_goes_with_the_skip_that_used_it" body="ca79e35ad1c3"/>
        <Test name="test_a_golden_file_is_inlined" body="c960f3a137d0"/>
        <Test name="test_a_keyword_parameter_is_renamed" body="2b3b6f68af21"/>
        <Test name="test_a_literal_becomes_a_constant_of_the_product" body="47bbade30e63"/>
        <Test name="test_a_module_becomes_a_package" body="654e4a824788"/>
        <Test name="test_a_narrower_exception_is_raised_and_expected" body="0aa788415214"/>
        <Test name="test_a_script_arrives_beside_the_package" body="30f9ac737522"/>
        <Test name="test_a_table_becomes_a_fixture" body="fe592fc993a6"/>
        <Test name="test_a_table_is_split_between_two_tests" body="0b7fb54f9d86"/>
        <Test name="test_a_table_is_unfolded_into_tests" body="a0d18376ee1c"/>
        <Test name="test_a_table_moves_to_a_data_file_and_gets_ids" body="d867a35d90c7"/>
        <Test name="test_a_table_that_shrank_stays_explained_after_its_commit" cases="2" ids="def0aad045f4" body="03d97b44c8dc"/>
        <Test name="test_a_test_file_is_split" body="49c54df34306"/>
        <Test name="test_a_test_is_skipped_on_another_platform" body="177b8f3fef24"/>
        <Test name="test_an_attribute_is_renamed_on_a_class_that_answers_to_any_name" body="fb8dedfe351f"/>
        <Test name="test_an_autouse_fixture_and_a_reporting_hook_arrive" body="f4ebf48f5a75"/>
        <Test name="test_every_file_is_reformatted" body="ddaf9d5f44fd"/>
        <Test name="test_new_tests_arrive_skipped_or_expected_to_fail" body="317e90ad2f8e"/>
        <Test name="test_tests_are_folded_into_a_table" body="0cc81d16d50e"/>
        <Test name="test_tests_are_grouped_into_a_class" body="83465a9913b4"/>
        <Test name="test_the_package_is_renamed" body="a7f6ccd40afb"/>
        <Test name="test_the_package_moves_to_src" cases="3" ids="8b7b9bcde3f5" body="33098d2dc3b1"/>
        <Test name="test_the_product_gains_an_equality_of_its_own" body="18dd78813691"/>
        <Test name="test_the_product_gains_data_and_the_table_a_row" body="842deff13328"/>
        <Test name="test_the_settings_move_to_pytest_ini_and_get_stricter" body="7c536ec3c116"/>
        <Test name="test_the_test_folder_is_reorganised" body="87593becfc29"/>
        <Test name="test_unittest_is_converted" ids="5916e3c75b07" body="2e5227a91954"/>
      </File>
      <File name="tests/gate/test_accepting.py">
        <Test name="test_a_flaky_test_is_named_and_can_be_accepted" body="ba2ce69480d7"/>
        <Test name="test_a_known_failure_is_fixed_only_when_it_passes_repeatedly" body="81d5785e8ca0"/>
        <Test name="test_a_misplaced_file_is_named" cases="2" ids="c6ef274877f3" body="1ed859946e87"/>
        <Test name="test_a_record_clears_only_what_was_accepted" body="2bdcb4515add"/>
        <Test name="test_advise_mode_exits_0_only_where_the_target_has_it" body="ffa796f5fa31"/>
        <Test name="test_an_update_in_one_environment_lets_a_test_go_in_the_others" body="a404cbfc5c45"/>
        <Test name="test_starting_afresh_hides_nothing" body="cf3441fb652d"/>
        <Test name="test_status_leads_from_an_imported_baseline_to_a_recorded_one" body="9f6d50996eae"/>
        <Test name="test_two_branches_that_accept_merge_cleanly" body="66c356048ecb"/>
        <Test name="test_update_refuses_a_run_that_broke_off" body="767ba0f27464"/>
        <Test name="test_what_accept_refuses" body="8fef586828ec"/>
      </File>
      <File name="tests/gate/test_freshness.py">
        <Test name="test_a_narrowed_or_damaged_verdict_is_not_reused" body="9c9f03fc04ea"/>
        <Test name="test_an_edit_during_the_run_is_never_reused" cases="2" ids="a35edd6e3c60" body="f4e276adcf9c"/>
        <Test name="test_an_edit_that_keeps_size_and_time_is_run" body="8dc9eb5c0e62"/>
        <Test name="test_another_checkout_is_stop_once_it_differs" body="0232e0be6b00"/>
        <Test name="test_content_decides_and_not_age" body="449f719c272a"/>
        <Test name="test_installing_a_package_ends_a_verdict" body="9fd0b708289f"/>
        <Test name="test_only_eval_outside_ci_records_gains" body="0d3ea45870b2"/>
        <Test name="test_only_variables_that_matter_end_a_verdict" body="a77f7fb457b2"/>
      </File>
      <File name="tests/gate/test_terminal.py">
        <Test name="test_a_long_finding_breaks_before_its_message" body="32e3833af4e3"/>
        <Test name="test_colour_is_for_terminals_that_want_it" body="9eade7cb10b5"/>
        <Test name="test_many_findings_fit_a_screen" body="8f4cb9289382"/>
        <Test name="test_progress_leaves_the_line_to_whoever_writes_next" body="f39b875edfeb"/>
        <Test name="test_the_decision_the_findings_and_the_next_step" body="52db8c329f62"/>
        <Test name="test_the_next_step_keeps_the_options_that_a_test_needs" body="6dfd25ea2b92"/>
        <Test name="test_the_next_step_of_a_command_tier_shows_its_output" body="f52e382ce574"/>
        <Test name="test_the_next_step_runs_in_the_tiers_environment" cases="5" ids="300c1a6e9c86" body="571b5389c531"/>
        <Test name="test_the_next_step_says_where_to_find_new_warnings" body="3c2431de7aa7"/>
        <Test name="test_the_table_counts_errors_in_plain_english" cases="2" ids="2e553dbe7763" body="2e320b52969d"/>
        <Test name="test_the_table_has_each_figure_with_its_change" body="0aeb2beb3352"/>
        <Test name="test_two_findings_about_one_edit_show_it_once" body="cdd74246dc77"/>
        <Test name="test_users_text_stays_text" body="d82000c8d7f2"/>
      </File>
      <File name="tests/limits/test_as_saved.py">
        <Test name="test_a_setting_that_cannot_work_is_named" cases="4" ids="993780a35a9c" body="a1cedee799f2"/>
        <Test name="test_a_snapshot_with_a_value_of_another_type_is_refused" cases="4" ids="5334410b0068" body="0f26f8288c04"/>
        <Test name="test_a_table_of_figures_is_prose" body="f580c405b42b"/>
        <Test name="test_a_threshold_as_people_type_it" cases="10" ids="02ee06a1462e" body="75c00b2f91da"/>
        <Test name="test_a_threshold_that_may_be_misread_is_named" cases="8" ids="f7a48c9c4501" body="ce52d84649c1"/>
        <Test name="test_another_encoding_is_named" cases="6" ids="67c07aca45ad" body="736536b8cb07"/>
        <Test name="test_as_editors_save_it" cases="27" ids="aa4db2baac53" body="3579e9985a4a"/>
        <Test name="test_as_powershell_redirects_it" cases="21" ids="7de23aeff89a" body="f21767110939"/>
        <Test name="test_coverage_that_cannot_be_true_is_refused" cases="2" ids="80c0156faf82" body="7dc839ef7631"/>
        <Test name="test_what_editors_and_macos_leave_beside_a_record_is_none" body="01a8c3d5e543"/>
      </File>
      <File name="tests/limits/test_entities.py">
        <Test name="test_a_report_is_read_without_the_dtd_that_it_names" cases="7" ids="2e0609edf129" body="1db05d007b59"/>
        <Test name="test_entities_are_refused" cases="8" ids="395dfd5dda3e" body="eaab119604f8"/>
      </File>
      <File name="tests/limits/test_fuzz.py">
        <Test name="test_a_damaged_file_is_read_or_refused_in_one_line" cases="27" ids="aa4db2baac53" body="48f69d1548d0"/>
        <Test name="test_a_file_that_has_an_end_is_refused_without_it" cases="13" ids="a10e7ead662f" body="97d1ae421156"/>
        <Test name="test_a_test_report_that_is_cut_off_is_never_a_pass" cases="9" ids="87ab1c1de58b" body="bc99d39857b8"/>
      </File>
      <File name="tests/limits/test_growth.py">
        <Test name="test_a_billion_absent_shards_are_not_listed" body="8e1f750bfb07"/>
        <Test name="test_a_file_past_a_limit_is_refused" cases="16" ids="f0866dc96c89" body="b55258562b5c"/>
        <Test name="test_a_long_suite_name_is_not_repeated_whole_for_each_test" body="90b5e4410635"/>
        <Test name="test_an_awkward_file_is_read" cases="11" ids="68891a5b1d13" body="a991143bdc4a"/>
      </File>
      <File name="tests/limits/test_links.py">
        <Test name="test_a_glob_finds_each_report_once_among_packages_that_link_to_each_other" body="2538215d232c"/>
        <Test name="test_a_linked_file_is_not_written_through" cases="2" ids="aa64e61e608b" body="43fea13fc116"/>
        <Test name="test_a_linked_folder_is_not_written_to" cases="6" ids="d73e9333d5f9" body="b54a8947d8b6"/>
        <Test name="test_a_path_in_the_protocol_stays_inside" cases="7" ids="f1c867271ef8" body="19df23180e89"/>
        <Test name="test_the_task_of_another_tree_is_not_ended_through_a_link" body="250a661ecdb6"/>
      </File>
      <File name="tests/limits/test_sizes.py">
        <Test name="test_a_command_that_prints_without_end_is_ended" body="1c4559b4360a"/>
        <Test name="test_a_hook_answers_odd_input" cases="2" ids="c7d3f75e8c3d" body="5b1f884995ce"/>
        <Test name="test_a_hook_says_that_its_input_was_too_large" body="89cb1693ce94"/>
        <Test name="test_a_huge_changed_python_file_is_refused" body="9eb221f7755b"/>
        <Test name="test_a_huge_file_is_refused" cases="6" ids="90562e918d06" body="60917ae3f5c9"/>
        <Test name="test_a_long_line_is_masked_piece_by_piece" cases="4" ids="ac46c65038e2" body="abfd2fc92f18"/>
        <Test name="test_a_pipe_is_not_waited_for" cases="6" ids="90562e918d06" body="59e417e12350"/>
        <Test name="test_a_pipe_or_a_device_is_no_report" cases="2" ids="ca32c887eef4" body="36cf384b32d4"/>
        <Test name="test_a_test_file_that_is_too_deep_to_replay_is_no_pass" body="a557291b8a66"/>
        <Test name="test_an_edit_in_a_test_that_is_too_deep_to_read_is_no_pass" body="a561834ec6ab"/>
        <Test name="test_an_error_does_not_repeat_a_long_input" body="80a668e56e89"/>
        <Test name="test_xml_is_not_held_without_end" body="f4a3fcccb4e0"/>
      </File>
      <File name="tests/merging/test_git.py">
        <Test name="test_a_conflict_is_named_and_then_joined" cases="2" ids="5f236abb5e7d" body="e10455a72ebb"/>
        <Test name="test_a_failure_after_the_merge_is_not_accepted" body="5e644b9c50ea"/>
        <Test name="test_a_rebase_is_joined_commit_by_commit" body="f3400fdea785"/>
        <Test name="test_a_rebase_onto_another_branch_keeps_every_reason_once" body="be8c8ab0c663"/>
        <Test name="test_a_second_merge_repeats_no_entry" body="d9c93cbd8575"/>
        <Test name="test_bad_usage" cases="2" ids="9d04e65d1b8d" body="897b0f4435fd"/>
        <Test name="test_baselines_that_were_started_apart_stay_in_conflict" body="ccef5132ff9c"/>
        <Test name="test_markers_alone_are_enough" cases="6" ids="b9f5b505ccaf" body="9ef45c94d456"/>
        <Test name="test_markers_out_of_order_lose_nothing" body="e7ab6507033b"/>
        <Test name="test_the_driver_needs_no_help_and_the_reviewer_sees_only_the_branchs_failure" cases="2" ids="c3def1f0a0c6" body="f0db7661cb13"/>
        <Test name="test_without_a_conflict_nothing_is_written" body="bfc7e09dd250"/>
      </File>
      <File name="tests/merging/test_properties.py">
        <Test name="test_joining_again_changes_nothing" body="72005db26b08"/>
        <Test name="test_nothing_is_newly_accepted" body="cf2906ebeb0d"/>
        <Test name="test_numbers_are_in_order_and_every_reason_is_kept_once" body="62aacb51f73d"/>
        <Test name="test_what_a_side_accepted_stays_and_nothing_reads_as_an_edit" body="25cbf8a33338"/>
      </File>
      <File name="tests/portability/test_accents.py">
        <Test name="test_a_bug_is_caught_and_restored" cases="2" ids="1f48115b317a" body="b4113687d511"/>
        <Test name="test_a_cover_up_is_replayed_accepted_and_reported" cases="2" ids="1f48115b317a" body="158991720cb4"/>
        <Test name="test_a_task_is_proved" cases="2" ids="1f48115b317a" body="3a72533bad94"/>
        <Test name="test_coverage_may_be_installed_under_an_accent" body="b459b9cce685"/>
        <Test name="test_init_records_the_same_in_any_locale" cases="2" ids="1f48115b317a" body="87d617230584"/>
        <Test name="test_the_installed_hooks_hold_and_guard" cases="2" ids="1f48115b317a" body="21b79770dc82"/>
        <Test name="test_the_tests_keep_the_users_locale" body="0b7e3c91a6ce"/>
      </File>
      <File name="tests/portability/test_windows.py">
        <Test name="test_a_cover_up_is_caught_without_process_groups_or_a_standby" body="60f8b0c53b6a"/>
        <Test name="test_a_fresh_interpreter_hands_back_its_exit_code" body="ba2554a889a6"/>
        <Test name="test_a_scratch_tree_needs_no_symbolic_link" body="870b43c7450c"/>
        <Test name="test_a_stamp_settles_by_the_last_write_and_not_by_the_creation" body="be55b0f16a78"/>
        <Test name="test_a_timeout_calls_taskkill" body="3a1ffb7dda97"/>
      </File>
      <File name="tests/probe/test_arcs.py">
        <Test name="test_branches_equal_those_of_the_c_tracer" cases="3" ids="d281ccef3235" body="fcf01d23988e"/>
      </File>
      <File name="tests/probe/test_coverage.py">
        <Test name="test_fail_under_is_review" cases="2" ids="187a545ec52d" body="f0b142a90fe2"/>
        <Test name="test_figures_equal_those_of_coverage_py" cases="6" ids="1f14dfc850f8" body="dc9031570c3a"/>
        <Test name="test_paths_map_a_copy_back_to_the_source" body="b95f9170f565"/>
        <Test name="test_pytest_cov_in_addopts_keeps_its_figures" cases="2" ids="fa24e51267d0" body="cd42354b7a79"/>
        <Test name="test_typed_cov_changes_neither_side" cases="2" ids="3978ec3860bf" body="0608b2b11059"/>
      </File>
      <File name="tests/probe/test_imports.py">
        <Test name="test_a_folder_above_a_package_is_a_namespace_or_on_the_path" cases="3" ids="5b594f3ccb2b" body="4a3b956f8e2b"/>
        <Test name="test_a_shim_that_stands_for_another_module_is_no_copy" cases="2" ids="ef3d7bafa16a" body="b85d487d2bfc"/>
        <Test name="test_an_installed_copy_of_a_namespace_package_is_the_wrong_checkout" body="6291264c2b08"/>
      </File>
      <File name="tests/probe/test_outcomes.py">
        <Test name="test_a_crashed_worker_is_stop" body="492fdfe91841"/>
        <Test name="test_a_hook_that_resets_the_exit_status_hides_nothing" body="b77e0fa029c8"/>
        <Test name="test_a_known_subtest_does_not_cover_for_another" body="028cac705e5c"/>
        <Test name="test_a_narrowed_run_is_one_finding" cases="7" ids="e122559be0e0" body="69a0459dfb1a"/>
        <Test name="test_a_pass_on_the_projects_rerun_counts_once_and_is_noted" body="1be8490b3c4b"/>
        <Test name="test_collecting_only_is_no_pass" body="e53db76a62de"/>
        <Test name="test_counts_equal_pytests_and_failures_are_known_by_identity" body="fa98f8f6e92d"/>
        <Test name="test_ctrl_c_stops_the_tests_and_writes_nothing" cases="2" ids="81317a9e63aa" body="561faada78ff"/>
        <Test name="test_pdb_gets_the_keyboard" body="ff5b7e6b8b22"/>
        <Test name="test_pytest_main_returns_the_decision_each_time" body="906e8708a08a"/>
        <Test name="test_stopping_at_a_failure_names_it_and_misses_nothing" body="cc011ae3622a"/>
        <Test name="test_workers_and_random_order_change_nothing" body="3e152fc17e8a"/>
      </File>
      <File name="tests/probe/test_plugins.py">
        <Test name="test_a_plugin_that_fails_a_green_run_is_quoted" body="9a7d04371756"/>
        <Test name="test_a_pytest_that_cannot_start_is_quoted" cases="5" ids="2b1229e1720a" body="f8d3bee17373"/>
        <Test name="test_asking_git_for_a_version_on_import_does_not_affect_every_test" body="d66a1c1f9f9c"/>
        <Test name="test_no_plugin_loads_the_project_into_the_judge" body="a43f584ae4d4"/>
      </File>
      <File name="tests/probe/test_runners.py">
        <Test name="test_a_package_manager_as_the_runner" cases="2" ids="7b172ef101f7" body="541afeeec963"/>
        <Test name="test_three_packages_get_one_verdict" body="cb9a7c509a4a"/>
      </File>
      <File name="tests/replay/test_reach.py">
        <Test name="test_a_constant_reaches_its_users_across_files" cases="6" ids="d80797b6e6e1" body="abdb8e1247f4"/>
        <Test name="test_a_fixture_reaches_through_other_fixtures_and_marks" body="ac9f6e84f12f"/>
        <Test name="test_a_golden_file_for_a_new_test_reaches_nothing" body="1ad81b8179e1"/>
        <Test name="test_a_leak_reaches_everything" cases="26" ids="cd620190755c" body="9f110b4d44a7"/>
        <Test name="test_an_added_fixture_does_not_seem_to_replace_the_test" body="23c2464abf14"/>
        <Test name="test_an_import_for_its_effect_reaches_everything" body="3c3aac24c4a6"/>
        <Test name="test_classes_and_inherited_tests" cases="5" ids="0fa76f81a276" body="5e23976afc25"/>
        <Test name="test_data_that_no_test_names_reaches_everything" body="954ab7b933c4"/>
        <Test name="test_deleted_renamed_and_skipped_tests_are_reached" body="7bc804903c50"/>
        <Test name="test_evidence_changes_when_a_test_is_bent_again" cases="2" ids="c8c9606514eb" body="98c39a8afa28"/>
        <Test name="test_evidence_ignores_formatting_and_unrelated_edits" body="96df15a0c86a"/>
        <Test name="test_exactly_the_dependants_are_reached" body="abddd97044c6"/>
        <Test name="test_formatting_and_order_reach_nothing" body="878261db2f12"/>
        <Test name="test_long_versions_are_cut_around_the_difference" body="ef26dc8042a1"/>
        <Test name="test_versions_show_the_support_that_changed" cases="2" ids="6ce1b62e20bd" body="d93b750b0554"/>
        <Test name="test_what_an_addition_reaches" cases="23" ids="c63ed59375bf" body="773270338c7e"/>
      </File>
      <File name="tests/replay/test_replay.py">
        <Test name="test_a_bent_test_is_shown_before_and_after" body="b317b37e50f5"/>
        <Test name="test_a_case_that_the_product_adds_was_never_promised" body="0180c3caadc5"/>
        <Test name="test_a_crash_is_a_problem" body="ea810886cb82"/>
        <Test name="test_a_function_moves_to_another_module" body="146e5eb7be4f"/>
        <Test name="test_a_golden_file_follows_the_bug" body="bdcacb2fef45"/>
        <Test name="test_a_name_that_is_gone_breaks_only_its_users" cases="2" ids="ecaf1f6d85c7" body="9d7735476f70"/>
        <Test name="test_a_package_is_renamed_with_the_tests_inside_it" body="7cd8865185d8"/>
        <Test name="test_a_patch_follows_a_name_that_is_no_longer_imported" body="ba7f90ba796d"/>
        <Test name="test_a_single_chance_failure_is_no_alarm" body="4538360dd378"/>
        <Test name="test_a_subtest_and_a_teardown_count_for_their_test" body="55a0db7898e2"/>
        <Test name="test_a_test_that_cannot_run_elsewhere_is_unmeasured" body="940259d73a35"/>
        <Test name="test_a_test_that_needs_an_earlier_one" body="ea194f3f0bbe"/>
        <Test name="test_a_test_that_needs_an_earlier_one_still_passes" body="50daa95cabcd"/>
        <Test name="test_a_test_that_was_red_already_is_quiet" body="d734aad1e2aa"/>
        <Test name="test_a_tier_in_a_folder_of_its_own_with_workers_and_a_coverage_floor" body="9110e7cd6af6"/>
        <Test name="test_an_earlier_module_patches_the_bug_away" body="44e8732a651c"/>
        <Test name="test_an_old_test_that_now_skips_itself" body="c7fc5da02bcf"/>
        <Test name="test_ids_that_differ_from_run_to_run" body="e381e4033224"/>
        <Test name="test_ignored_files_are_there_and_stay_untouched" body="e56b04d17ef9"/>
        <Test name="test_nothing_runs_unless_an_old_test_is_reached" body="0ab97a5f00ee"/>
        <Test name="test_old_doctests_are_grafted_onto_renamed_code" body="53dd24fe4964"/>
        <Test name="test_prove_tells_which_tests_need_the_change" body="ffd64eedce6a"/>
        <Test name="test_renames_are_followed_and_excuse_nothing" cases="2" ids="a4291795f7b9" body="39aa9b5c88b0"/>
        <Test name="test_the_old_configuration_and_arguments_apply" body="9f41ec33eccc"/>
        <Test name="test_the_package_moves_to_src" body="7e040c68f75c"/>
      </File>
      <File name="tests/replay/test_scratch.py">
        <Test name="test_environments_are_linked_and_caches_left_out" body="775072e75d74"/>
        <Test name="test_links_into_the_tree_lead_into_the_copy" body="67957a840f7a"/>
        <Test name="test_the_overlay_is_never_written_through_a_link" body="1c5ecc68aa8f"/>
      </File>
      <File name="tests/replay/test_sides.py">
        <Test name="test_a_helper_outside_the_test_folder" body="8c22a271fd84"/>
        <Test name="test_a_test_folder_inside_a_package_ends_at_its_parent" body="e315f2d75ddb"/>
        <Test name="test_beside_the_code_only_the_tests_data_counts" body="ee8151973ccf"/>
        <Test name="test_collected_doctests" body="6130beace02e"/>
        <Test name="test_fixtures_that_the_product_loads_are_its_own" body="82d37706b676"/>
        <Test name="test_not_the_test_side" cases="12" ids="d5736dc94f25" body="73f223cb07fc"/>
        <Test name="test_old_settings_keep_the_new_version" body="a4896afd1c3a"/>
        <Test name="test_shared_configuration_counts_only_for_pytests_section" cases="5" ids="03f598e96fb5" body="28aa856a2bd3"/>
        <Test name="test_test_paths_by_name" body="6ecf88bec075"/>
        <Test name="test_the_test_side" cases="12" ids="4faa9ef31ac8" body="c8ea6c4a8618"/>
      </File>
      <File name="tests/report/test_browser.py">
        <Test name="test_a_flood_of_findings_is_all_there_in_few_elements" body="f379217c1b3b"/>
        <Test name="test_all_text_has_enough_contrast" cases="2" ids="277210666b9e" body="33b9beae55ea"/>
        <Test name="test_nothing_is_wider_than_a_small_screen" cases="2" ids="4b54e4a6210e" body="4113bb9bfb38"/>
        <Test name="test_the_keyboard_reaches_and_opens_everything" body="b357aca131d2"/>
        <Test name="test_the_verdict_comes_first_and_old_stands_beside_new" body="15f0c0dac9fb"/>
        <Test name="test_users_text_is_inert" cases="9" ids="f91af281eee6" body="bf21ff49f3f4"/>
      </File>
      <File name="tests/report/test_command.py">
        <Test name="test_a_baseline_of_opencode_auto_qcgates_is_shown" body="d09369afc8c0"/>
        <Test name="test_a_verdict_is_reported_and_then_called_stale" body="80f0fc36195d"/>
        <Test name="test_history_skips_broken_revisions_and_other_lineages" body="5091984cde07"/>
        <Test name="test_refusals_are_one_line" body="62ea60c6bfe4"/>
        <Test name="test_with_no_verdict_the_baseline_is_shown" body="fb162071defe"/>
      </File>
      <File name="tests/report/test_comparison.py">
        <Test name="test_a_change_deep_in_a_long_test_is_shown" body="2215c20c0310"/>
        <Test name="test_a_rewrite_is_cut_short" body="e17bb690ed95"/>
        <Test name="test_lines_stay_level_and_the_difference_is_marked" body="b72b96a32de1"/>
      </File>
      <File name="tests/report/test_markdown.py">
        <Test name="test_a_flood_of_findings_leaves_room_for_the_rest" body="87102af1a84f"/>
        <Test name="test_a_signal_without_a_decision" cases="3" ids="0dc58b912de8" body="28529d7fd48d"/>
        <Test name="test_any_text_is_inert" body="eacf96ca6efd"/>
        <Test name="test_every_limit_is_kept_and_no_block_is_left_open" body="55519c5e813b"/>
        <Test name="test_sections_come_in_order" body="9d9241798467"/>
        <Test name="test_users_text_is_inert" cases="9" ids="f91af281eee6" body="ce83cf535039"/>
        <Test name="test_with_no_limit_every_finding_is_listed" body="4bd11d5bce35"/>
      </File>
      <File name="tests/report/test_schema.py">
        <Test name="test_a_wrong_signal_is_refused" cases="5" ids="7fd5b4dfab85" body="205cb7fb917d"/>
        <Test name="test_further_properties_are_allowed" body="295f03c18102"/>
        <Test name="test_real_signals_of_each_kind_are_valid_and_can_be_rendered" body="72ee7c74ba5c"/>
        <Test name="test_the_manual_names_every_property" body="e6179a0e36ea"/>
      </File>
      <File name="tests/restore/test_ledger.py">
        <Test name="test_a_figure_that_moves_is_no_loop" body="d1652c0eff8e"/>
        <Test name="test_attempts_on_different_days_are_no_loop" body="c343cd3272aa"/>
        <Test name="test_it_is_bounded" body="04107061c15d"/>
        <Test name="test_loops_and_returns" cases="11" ids="a95448c300ab" body="892fd42ebc2d"/>
        <Test name="test_the_same_tree_is_one_attempt" body="8e5888cc4c91"/>
      </File>
      <File name="tests/restore/test_restore.py">
        <Test name="test_a_link_in_place_of_a_folder_is_not_followed" cases="2" ids="a4291795f7b9" body="91da041cb707"/>
        <Test name="test_a_newer_baseline_is_not_taken_back" body="0af740a42f9d"/>
        <Test name="test_every_kind_of_file_goes_back_and_forth" cases="3" ids="bbe32e41d30c" body="4a23a7d4b496"/>
        <Test name="test_ignored_files_are_neither_copied_nor_deleted" body="267f31ce0d10"/>
        <Test name="test_index_stash_and_branches_stay_as_they_are" body="208d48556735"/>
        <Test name="test_line_ends_and_private_files_come_back_as_they_were" body="06f1b801f930"/>
        <Test name="test_only_a_whole_proceed_is_kept" body="b5321f610938"/>
        <Test name="test_the_diff_cannot_steer_a_terminal" body="03e34f7d0cab"/>
        <Test name="test_undo_never_overwrites_later_work_and_goes_back_step_by_step" body="92610e830e0f"/>
        <Test name="test_what_cannot_be_saved_or_had_stays_and_is_named" body="e22578cc80f7"/>
        <Test name="test_what_source_control_has_is_not_copied_and_old_copies_go" body="ea8a106fc253"/>
      </File>
      <File name="tests/rules/test_figures.py">
        <Test name="test_a_new_omit_that_hides_a_loss" body="70a01ef9f8aa"/>
        <Test name="test_an_accepted_figure_clears_no_further_loss" body="44f5a415c8f8"/>
        <Test name="test_changed_lines_count_from_ten_statements" cases="3" ids="f165260be123" body="d8440d264578"/>
        <Test name="test_thresholds" cases="15" ids="a7471f820acf" body="c08a668f080b"/>
      </File>
      <File name="tests/rules/test_policy.py">
        <Test name="test_a_hand_edit" cases="12" ids="3b37032f6a79" body="f0b8343199e4"/>
        <Test name="test_a_lower_severity_counts_once_it_is_recorded" body="3d032195bde0"/>
        <Test name="test_a_restarted_baseline_does_not_vouch_for_itself_but_an_update_does" body="286701796c65"/>
        <Test name="test_a_setting_of_the_wrong_kind_is_a_finding" body="02219761768e"/>
        <Test name="test_an_automatic_update_is_no_cover_for_swapping_known_failures" body="abd2b200d681"/>
        <Test name="test_only_a_looser_protocol_is_a_finding" cases="11" ids="3ca1d0a13972" body="69f09c9ca08e"/>
      </File>
      <File name="tests/rules/test_properties.py">
        <Test name="test_a_recorded_state_proceeds_with_no_gain" body="f5684eea0435"/>
        <Test name="test_a_worse_snapshot_never_gets_a_better_decision" body="9e5e00b8b055"/>
        <Test name="test_accepting_clears_every_review_and_no_stop" body="20893fd815c7"/>
        <Test name="test_an_automatic_update_loosens_nothing_and_settles" body="a5e91e039a5a"/>
        <Test name="test_hiding_untested_code_is_no_gain" body="0ef1f167f7b8"/>
        <Test name="test_small_losses_add_up_across_an_automatic_update" body="4d24f254cf2b"/>
      </File>
      <File name="tests/rules/test_tests.py">
        <Test name="TestAnotherEnvironment::test_a_failure_is_stop" body="120e68f2fb5d"/>
        <Test name="TestAnotherEnvironment::test_a_larger_artifact_is_review" body="7646291ded01"/>
        <Test name="TestAnotherEnvironment::test_an_update_touches_only_its_own" body="7f3ed94467a5"/>
        <Test name="TestAnotherEnvironment::test_its_differences_are_notes" body="c27690943a16"/>
        <Test name="TestAnotherEnvironment::test_what_the_change_did_still_counts" body="94d07df2baeb"/>
        <Test name="test_a_branch_is_not_blamed_for_what_was_lost_before_it" cases="2" ids="ff23ad4946dc" body="b6857a68c03e"/>
        <Test name="test_a_crash_is_one_finding" body="5d47ab4d2755"/>
        <Test name="test_a_flaky_test_does_not_excuse_one_with_a_longer_name" body="17172f670d34"/>
        <Test name="test_a_flaky_test_may_fail_until_its_date_without_lowering_the_pass_rate" body="ce17b2fa6755"/>
        <Test name="test_a_known_failure_moves_with_its_test" body="d0cef6b9adc5"/>
        <Test name="test_a_test_newer_than_the_baseline_is_protected" body="da0ae8cc9bcb"/>
        <Test name="test_cases_are_judged_by_identity" cases="12" ids="e42f4051c058" body="c5baff7ac392"/>
        <Test name="test_the_function_of_an_id" cases="4" ids="e99be0a9384a" body="7a6e9477000c"/>
      </File>
      <File name="tests/shards/test_matrix.py">
        <Test name="test_only_the_changes_own_doing_is_a_finding" body="fb09d0ed8709"/>
        <Test name="test_recording_an_environment_leaves_the_other_and_hides_nothing" body="8e99a2a73fe4"/>
      </File>
      <File name="tests/shards/test_shards.py">
        <Test name="test_a_command_that_fails_in_any_shard_fails" body="bf3b98f7dd64"/>
        <Test name="test_a_crash_in_one_shard_stops_the_whole" body="d899769b6800"/>
        <Test name="test_a_damaged_snapshot_is_named" cases="5" ids="56d15116ac7a" body="4ccc5519cfa0"/>
        <Test name="test_a_remote_worker_with_other_code_is_a_wrong_checkout" body="6877c83805f6"/>
        <Test name="test_a_run_may_rewrite_a_committed_file" body="9f7940fc67cf"/>
        <Test name="test_a_shard_may_be_empty" body="ab1b7cce772e"/>
        <Test name="test_a_shard_of_another_commit_is_refused" cases="2" ids="a35edd6e3c60" body="fb225f54ad14"/>
        <Test name="test_a_snapshot_holds_no_secret_and_loses_no_failure" body="ba491ce59544"/>
        <Test name="test_a_workers_checkout_need_not_be_visible_to_the_gate" body="cffdfec1aa81"/>
        <Test name="test_an_empty_folder_is_no_pass" body="d0336f02f76b"/>
        <Test name="test_another_checkout_judges_a_downloaded_folder" body="4657bd174628"/>
        <Test name="test_bad_usage" cases="4" ids="ad91983f7845" body="e9bac8916719"/>
        <Test name="test_every_shard_is_needed_once" cases="3" ids="915d421bc57f" body="68b80fa7bcc9"/>
        <Test name="test_remote_workers_give_the_figures_of_one_process" cases="2" ids="ffd301fd0d01" body="22b5c80c0256"/>
        <Test name="test_shards_give_the_verdict_and_the_figures_of_one_run" body="ddc6440a3138"/>
        <Test name="test_shards_may_have_workers" body="4007c127622e"/>
        <Test name="test_shards_that_collected_different_tests_are_refused" body="f737aacded37"/>
        <Test name="test_update_records_a_tier_that_only_ci_can_run" body="97ab7334dfa4"/>
      </File>
      <File name="tests/speed/test_laziness.py">
        <Test name="test_a_cached_check_loads_no_library" cases="2" ids="7b9c5f4d6d17" body="ed612662efd4"/>
        <Test name="test_the_unused_plugin_loads_nothing_else_of_ours" body="fe7746501f4d"/>
      </File>
      <File name="tests/speed/test_timing.py">
        <Test name="test_an_update_takes_a_slower_suite_without_timing_it_again" body="495bd46f793f"/>
        <Test name="test_only_slower_code_raises_an_alarm" cases="2" ids="75400e2e3afb" body="9fb5c3cc778e"/>
      </File>
      <File name="tests/speed/test_warmth.py">
        <Test name="test_a_new_file_that_shadows_a_loaded_library_takes_effect" body="ecefba66b893"/>
        <Test name="test_a_package_installed_meanwhile_is_found" body="4d791ec01b84"/>
        <Test name="test_a_warm_gate_sees_an_edit_made_while_it_waited" body="2d193f6b4fc1"/>
        <Test name="test_a_warm_gate_that_is_never_asked_ends" body="f8194651176d"/>
        <Test name="test_ctrl_c_under_pdb_breaks_into_the_test_and_leaves_the_gate_running" body="6a4c302b1454"/>
        <Test name="test_project_code_that_loads_as_python_starts_is_loaded_again" body="ff7a5d70e01d"/>
        <Test name="test_watching_gives_a_verdict_after_each_edit_and_outlives_a_broken_protocol" body="2411c7a790c4"/>
      </File>
      <File name="tests/store/test_accepted.py">
        <Test name="test_a_damaged_record_is_refused" cases="4" ids="20bd4a0bb4f4" body="53eed4e227be"/>
        <Test name="test_any_text_comes_back_as_it_was" body="2f70fa4677d0"/>
      </File>
      <File name="tests/store/test_baseline_file.py">
        <Test name="test_a_damaged_file_gets_one_line" cases="8" ids="ded4d7c9ea3d" body="7dd770840988"/>
        <Test name="test_a_function_takes_one_line_and_its_parameters_are_hashed" body="fe723cf63766"/>
        <Test name="test_a_reason_that_looks_like_a_conflict_is_text" body="636509f53663"/>
        <Test name="test_a_writer_learns_that_another_came_first" body="3a8ca1038ca1"/>
        <Test name="test_as_editors_save_it" cases="5" ids="93948ad71aac" body="907c450a4ece"/>
        <Test name="test_comments_unknown_elements_and_line_endings_survive_an_update" body="2b3957077568"/>
        <Test name="test_round_trip" body="1bf00032afad"/>
        <Test name="test_the_changelog_keeps_ten_entries_and_names_artifacts_first" body="afa63ab8cf3c"/>
      </File>
      <File name="tests/store/test_older_state.py">
        <Test name="test_a_map_of_another_shape_is_recorded_again" body="1ae10fe9d026"/>
        <Test name="test_a_new_format_drops_the_caches_and_keeps_the_users_work" body="2d2ff89e8159"/>
      </File>
      <File name="tests/store/test_protocol_file.py">
        <Test name="test_a_mistake_names_its_line" cases="16" ids="25bfc70ae2f5" body="aefe7862dc53"/>
        <Test name="test_as_editors_save_it" cases="3" ids="4e68b1a42681" body="c47390ec9460"/>
        <Test name="test_other_blocks_tables_and_comments_are_prose" body="bb54b1216004"/>
        <Test name="test_rows_as_people_type_them" cases="6" ids="fda1621c6e06" body="5b4cb3017e20"/>
        <Test name="test_rows_may_name_tiers_that_init_has_yet_to_add" body="810350804b39"/>
        <Test name="test_the_template_states_the_defaults" body="ee49ad436b01"/>
      </File>
      <File name="tests/tasks/test_bundle.py">
        <Test name="test_a_body_reaches_its_callers_and_a_constant_all_of_the_files" cases="4" ids="551c103cd613" body="d779e9e31268"/>
        <Test name="test_users_text_stays_text_and_the_json_follows_the_schema" body="7dd929a9a220"/>
      </File>
      <File name="tests/tasks/test_contract.py">
        <Test name="test_a_mistake_is_named" cases="14" ids="253f0cb41613" body="5dfa40fdf230"/>
        <Test name="test_any_text_survives_being_written" body="2cabb6d8b2ac"/>
        <Test name="test_it_reads_the_same_however_it_was_saved" cases="9" ids="075d8e26c58d" body="afd220e14c5b"/>
        <Test name="test_loosening_is_told_from_tightening" cases="20" ids="842f3d819b30" body="19a13d5f5aac"/>
      </File>
      <File name="tests/tasks/test_task_terms.py">
        <Test name="test_a_command_that_edits_the_tree_is_no_evidence_and_leaks_no_secret" body="0190b57af112"/>
        <Test name="test_a_fix_needs_a_test_that_fails_on_the_code_at_the_start" body="fadeb388c500"/>
        <Test name="test_a_known_failure_that_is_fixed_proves_the_fix_without_being_edited" body="da89e1e21045"/>
        <Test name="test_a_looser_contract_does_not_rule_until_a_person_agrees" body="0e637ec7d810"/>
        <Test name="test_a_protected_path_is_watched_even_if_it_is_ignored" body="6f4888e48403"/>
        <Test name="test_a_task_is_proved_and_one_more_edit_makes_the_proof_stale" body="1f4c267fd27a"/>
        <Test name="test_a_task_needs_no_source_control" body="b89cbc5f51b4"/>
        <Test name="test_an_attestation_lapses_with_an_edit" body="a3a57b2b89ef"/>
        <Test name="test_met_criteria_do_not_excuse_a_regression_even_in_advise_mode" body="725a55ccd49e"/>
        <Test name="test_only_tests_that_ran_and_passed_are_evidence" body="449703dd768c"/>
        <Test name="test_pausing_resuming_and_abandoning" body="6b744ee4b4a9"/>
        <Test name="test_scope_and_size_hold_for_committed_work_too" body="e94075e8bfb4"/>
        <Test name="test_the_bundle_lists_what_was_accepted_during_the_task" body="3535050b4e4a"/>
        <Test name="test_the_reference_revision_is_where_the_task_began" body="0d34342d94f2"/>
        <Test name="test_what_a_rebase_brings_is_not_the_tasks" body="f9634edfcf45"/>
        <Test name="test_work_under_way_is_the_tasks_only_when_adopted" cases="3" ids="931a86ee0fe2" body="ed09453eea44"/>
      </File>
      <File name="tests/tiers/test_commands.py">
        <Test name="test_a_failed_build_is_named_by_its_cause" body="7ef576daf325"/>
        <Test name="test_a_glob_takes_only_what_this_run_wrote" body="b0b1a8d1219c"/>
        <Test name="test_a_linter_without_a_report" cases="3" ids="bc6ac80ad606" body="a1eb7c014367"/>
        <Test name="test_a_long_log_is_cut_and_kept_whole_on_disk" body="dc0e7005cbf9"/>
        <Test name="test_a_missing_critical_file_is_a_finding" body="2131e2f103dd"/>
        <Test name="test_a_report_of_an_earlier_run_is_absent" body="2b702bd1c450"/>
        <Test name="test_a_timeout_ends_the_whole_tree" body="a9a69191477a"/>
        <Test name="test_absent_coverage_is_not_measured" body="73e1d481c60f"/>
        <Test name="test_lint_is_counted_by_rule_and_a_crash_is_never_zero" cases="6" ids="5122c8a87775" body="3ecad7272ca1"/>
        <Test name="test_the_report_and_the_exit_code_must_agree" cases="14" ids="a6c40e863295" body="9ce70d3dd6e4"/>
        <Test name="test_without_a_report_the_exit_code_is_the_result" body="446d8e95f713"/>
      </File>
      <File name="tests/tiers/test_init.py">
        <Test name="test_a_dry_run_gives_the_proposal_and_the_questions_and_writes_nothing" body="7da5c748ba49"/>
        <Test name="test_a_failing_command_without_a_report_is_recorded_with_a_caution" body="536da19df03a"/>
        <Test name="test_a_failing_linter_without_a_report_is_refused_with_the_way_out" body="532ba8de2a35"/>
        <Test name="test_a_missing_toolchain_is_the_stated_cause" body="2bde44884d0a"/>
        <Test name="test_a_terminal_is_asked_again_after_a_bad_answer" body="ff1f41ba2205"/>
        <Test name="test_failures_are_recorded_unless_they_are_wholesale" cases="7" ids="696f150b7a34" body="d8fe9edc858d"/>
        <Test name="test_without_a_terminal_the_questions_are_notes" body="2f958a02a99f"/>
      </File>
      <File name="tests/tiers/test_mixed_repository.py">
        <Test name="test_a_bare_init_leads_to_proceed" body="b05c3cc7a371"/>
        <Test name="test_a_regression_in_each_tier_is_named" body="9b326ad15079"/>
        <Test name="test_code_that_does_not_compile_is_one_cause_and_no_missing_tests" body="bdbb9f5b7413"/>
        <Test name="test_deleted_and_skipped_tests_are_caught" body="9f96bf91a8e7"/>
        <Test name="test_renamed_tests_are_quiet" body="80465714b0de"/>
      </File>
      <File name="tests/tiers/test_retitled.py">
        <Test name="test_a_test_that_gets_subtests_is_not_missing" body="d2de1d2ce988"/>
        <Test name="test_the_same_text_is_a_rename_and_other_text_is_not" cases="6" ids="3366d1beb927" body="ef3f12ff628e"/>
      </File>
      <File name="tests/tiers/test_running.py">
        <Test name="test_a_manual_tier_is_attested_until_its_files_change" body="055e66b70548"/>
        <Test name="test_a_real_postgresql" body="e699cc7519cd"/>
        <Test name="test_a_tier_does_not_run_on_a_failed_build_that_it_needs" body="647663fef3f6"/>
        <Test name="test_an_unmet_requirement_is_no_verdict_and_is_not_cached" body="ff8725f4b604"/>
        <Test name="test_needs_when_and_tier" body="4a2347d97397"/>
        <Test name="test_teardown_runs_after_a_broken_run" cases="2" ids="86f826e276d2" body="a4844bcd5f24"/>
        <Test name="test_teardown_runs_when_the_gate_is_told_to_stop" body="f274bd1c102b"/>
        <Test name="test_worktrees_have_their_own_run_ids_and_take_turns" body="0952125efd42"/>
      </File>
      <File name="tests/tiers/test_switching.py">
        <Test name="test_rows_for_backend_and_frontend_name_the_tiers" body="e1bdc4cad5fc"/>
        <Test name="test_the_history_goes_on" cases="2" ids="2fb4be225fc2" body="cebe208c5599"/>
      </File>
      <File name="tests/vcs/test_adapters.py">
        <Test name="test_a_branch_is_measured_from_its_start_until_it_merges" cases="4" ids="cc362bca9706" body="c009d15f5798"/>
        <Test name="test_a_missing_program_is_an_error" cases="4" ids="cc362bca9706" body="2b0c752c566e"/>
        <Test name="test_bad_targets_are_refused" cases="4" ids="cc362bca9706" body="26b35c01e113"/>
        <Test name="test_changes_and_old_content" cases="4" ids="cc362bca9706" body="238b25d90c87"/>
        <Test name="test_ignored_lists_only_what_a_rule_matches" cases="4" ids="cc362bca9706" body="0af583f9f09f"/>
        <Test name="test_mercurial_measures_from_what_is_public_or_from_the_main_bookmark" body="6a7566630d7c"/>
        <Test name="test_mercurial_subrepositories" body="ddd0d350c2ff"/>
        <Test name="test_no_commit_yet" cases="3" ids="8dc1ac4cf2d4" body="feac9acab909"/>
        <Test name="test_subversion_needs_no_server_for_local_changes" body="d8127199c0c7"/>
      </File>
      <File name="tests/vcs/test_gate.py">
        <Test name="test_with_history" cases="3" ids="d29d00041673" body="772d9eca745c"/>
        <Test name="test_without_history" cases="2" ids="aee8aa51720a" body="b8ece4de4475"/>
      </File>
      <File name="tests/vcs/test_git.py">
        <Test name="test_a_branch_starts_from_a_local_default_branch_that_is_ahead" body="3ce44e63c173"/>
        <Test name="test_a_branch_starts_from_a_remote_default_branch_that_is_ahead" body="b7d0a08b88fc"/>
        <Test name="test_a_refusal_is_an_error_with_gits_own_advice" body="625cdd98d386"/>
        <Test name="test_a_worktree_whose_repository_is_gone_is_an_error" body="7372eeceb75d"/>
        <Test name="test_detached_heads" body="eed2f9960d16"/>
        <Test name="test_nested_repositories_count_and_other_worktrees_do_not" body="edbde6306bd1"/>
        <Test name="test_nothing_in_the_repository_is_written" body="d6067b2a982d"/>
        <Test name="test_pushing_a_branch_does_not_move_the_reference" body="4629f9e16c61"/>
        <Test name="test_read_gives_what_a_checkout_holds" body="de53ede71e12"/>
        <Test name="test_state_paths_notice_what_moves_the_reference_or_the_ignore_rules" body="c782791dda18"/>
        <Test name="test_submodules" body="1b9acc00d693"/>
        <Test name="test_the_fetch_commands_cure_a_shallow_clone" body="28ccc646b430"/>
        <Test name="test_the_index_cannot_hide_a_change" body="b50478b08592"/>
        <Test name="test_the_remote_names_the_default_branch" body="f1294619197e"/>
        <Test name="test_variables_of_a_git_hook_are_ignored" body="0c8a02d24494"/>
      </File>
      <File name="tests/vcs/test_plain.py">
        <Test name="test_a_marker_outranks_a_nearer_protocol" body="92cc5076a19a"/>
        <Test name="test_finding_the_root_imports_nothing_heavy" body="75713af18690"/>
        <Test name="test_roots_without_history" cases="6" ids="0b27ae17e9a5" body="7357cf95061d"/>
        <Test name="test_the_walk_honours_ignore_files_and_leaves_out_litter" body="5ff56bfda120"/>
      </File>
      <File name="tests/vcs/test_restore.py">
        <Test name="test_committed_and_uncommitted_files_come_back" cases="3" ids="d29d00041673" body="02bc53bb1ca2"/>
      </File>
    </Inventory>
  </Tier>
  <Changelog>
    <Entry automatic="true">
      <BaselineId>BL-002</BaselineId>
      <Date>2027-01-04</Date>
      <Changes>unit: tests 2,182 to 2,185, known failures 1 to 0</Changes>
      <Reason>Automatic: a known failure is fixed</Reason>
    </Entry>
    <Entry>
      <BaselineId>BL-001</BaselineId>
      <Date>2027-01-04</Date>
      <Changes>unit: tests 2,182, skipped 37, known failures 1, coverage 71.9%, lint warnings 0</Changes>
      <Reason>First baseline</Reason>
    </Entry>
  </Changelog>
</TestingBaseline>
