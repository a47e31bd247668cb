//! A certificate and its key, read again when they are renewed.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use rustls::ServerConfig;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

type Changed = [Option<SystemTime>; 2];

pub(crate) struct Tls {
    cert: PathBuf,
    key: PathBuf,
    loaded: RefCell<(Changed, TlsAcceptor)>,
}

impl Tls {
    pub(crate) fn load(cert: &Path, key: &Path) -> Result<Self> {
        let loaded = RefCell::new((changed(cert, key), read(cert, key)?));
        Ok(Self { cert: cert.to_owned(), key: key.to_owned(), loaded })
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        let (mut loaded, now) = (self.loaded.borrow_mut(), changed(&self.cert, &self.key));
        if std::mem::replace(&mut loaded.0, now) != now {
            match read(&self.cert, &self.key) {
                Ok(renewed) => loaded.1 = renewed,
                Err(error) => {
                    tracing::warn!(cause = format!("{error:#}"), "keeping the old certificate");
                }
            }
        }
        loaded.1.clone()
    }
}

fn changed(cert: &Path, key: &Path) -> Changed {
    [cert, key].map(|path| path.metadata().and_then(|file| file.modified()).ok())
}

fn read(cert: &Path, key: &Path) -> Result<TlsAcceptor> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(cert)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the certificate {}", cert.display()))?;
    ensure!(!chain.is_empty(), "{} holds no PEM certificate", cert.display());
    let secret = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read a PEM private key from {}", key.display()))?;
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with cc alone"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| format!("cannot use {} with {}", cert.display(), key.display()))?;
    Ok(Arc::new(config).into())
}
