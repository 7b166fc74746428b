"""Validation of the server's TLS certificate."""

import ssl

from app.settings import Settings, SettingsError


def validate_certificate(settings: Settings) -> None:
    if settings.tls_certificate:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(settings.tls_certificate, settings.tls_key, "")
        except OSError as error:
            raise SettingsError(
                f"VIVA_TLS_CERTIFICATE and VIVA_TLS_KEY must be matching PEM files with no passphrase: {error}"
            ) from None
