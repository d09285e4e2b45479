"""What changes with the number of ranks, and what must not."""

from harness import CommandTest, cairn


class ManyRanks(CommandTest):
    # bench fails if its two runs differ in a bit.
    def test_iterations_do_not_depend_on_the_ranks(self):
        arguments = ["bench", "reservoir:20", "tet:20", "convection:20", "--backend", "host", "--repeat", 1]
        runs = [self.report(*arguments, ranks=ranks) for ranks in (1, 2, 5, 8, 16)]
        for reports in zip(*runs, strict=True):
            counts = [report["iterations"] for report in reports]
            self.assertLessEqual(max(counts) - min(counts), max(1, min(counts) / 10), (reports[0]["problem"], counts))
            self.assertEqual({report["levels"][-1]["active_ranks"] for report in reports}, {1})

    def test_level_table_shows_the_traffic(self):
        arguments = ["solve", "lap7:16:8", "--backend", "host", "--set", "gather_rows=400"]
        report = self.report(*arguments, ranks=8)
        finest = report["levels"][0]
        self.assertEqual((finest["active_ranks"], finest["neighbours"]), (8, 3))
        self.assertLess(report["levels"][1]["active_ranks"], 8)
        # The residual and the last sweep each send three faces of floats.
        self.assertGreater(finest["message_bytes"], 2 * 3 * 8 * 8 * 4)
        self.assertGreater(report["messages"], finest["messages"])
        text = cairn(*arguments, ranks=8).stdout
        self.assertRegex(text, r"ranks +neighbours +messages +bytes sent\n")
        self.assertRegex(text, rf" 8 +3 +{finest['messages']} +{finest['message_bytes']:,}\n")
        self.assertIn(f"at most {report['messages']} messages", text)
