use std::sync::Weak;

use super::*;

fn progress() -> Arc<Progress> {
    Arc::new(Progress::new(Weak::new()))
}

/// Registers one use as work 1 of a stream.
fn register(account: &Account, stream: &Arc<Progress>, write: bool) -> Result<bool> {
    let mut needed = Vec::new();
    let mut entry = Entry::new(stream, 1, &mut needed);
    entry.add(account, write);
    entry.close()
}

#[test]
fn any_one_reason_refuses_work_whatever_else_holds() {
    for bits in 0..16 {
        let [revoked, host_writer, read_only, lent] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let usage = Usage {
            revoked,
            host_writer,
            read_only,
            host_readers: lent.into(),
            ..Usage::default()
        };
        assert_eq!(usage.admits(false), !revoked && !host_writer);
        assert_eq!(usage.admits(true), bits == 0);
    }
}

#[test]
#[cfg(feature = "gl")]
fn a_refusal_names_its_reason_and_revoking_gives_the_unfinished_work() {
    let (account, stream) = (Account::open(), progress());
    account.forbid_writes();
    assert!(matches!(register(&account, &stream, true), Err(Error::ReadOnly)));
    assert!(register(&account, &stream, false).is_ok() && account.require_live().is_ok());
    assert!(matches!(&account.revoke()[..], [read] if read.is_on(&stream)));
    assert!(matches!(register(&account, &stream, false), Err(Error::Revoked)));
    assert!(matches!(account.require_live(), Err(Error::Revoked)));
}

#[test]
fn a_closed_account_keeps_nothing() {
    let (account, stream) = (Account::open(), progress());
    register(&account, &stream, true).unwrap();
    drop(account);
    assert_eq!(Arc::strong_count(&stream), 1);
}
