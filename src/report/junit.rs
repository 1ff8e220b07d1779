//! A report as JUnit XML: a failed test for each new group, a skipped one for each known group, and one test of the
//! share that was decided.

use super::{Group, Report, count};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

fn of_group(Group { signature, is_known, findings }: &Group) -> TestCase {
    let (path, record) = (&findings[0].path, &findings[0].record);
    let mut status =
        if *is_known { TestCaseStatus::skipped() } else { TestCaseStatus::non_success(NonSuccessKind::Failure) };
    let heading = format!("{}; the smallest is {}", count(findings.len(), "finding"), path.display());
    status.set_type(&record.kind).set_message(record.headline());
    status.set_description(format!("{heading}\n\n{}\n{}", record.input, record.explanation()));
    TestCase::new(signature, status)
}

fn of_share(report: &Report) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(shortfall) = &report.shortfall {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(shortfall);
    }
    let mut case = TestCase::new("enough is decided", status);
    case.set_system_out(report.headline());
    case
}

pub fn render(report: &Report) -> Result<String, quick_junit::SerializeError> {
    let mut suite = TestSuite::new("ldst");
    for mut case in report.groups.iter().map(of_group).chain([of_share(report)]) {
        case.set_classname("ldst");
        suite.add_test_case(case);
    }
    suite.set_time(report.elapsed());
    quick_junit::Report::new("ldst").add_test_suite(suite).to_string()
}
