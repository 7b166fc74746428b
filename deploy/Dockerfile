# This image has not been built: there was no Docker engine where Viva was written.
# From the repository's root: docker build -f deploy/Dockerfile -t viva .
FROM python:3.14-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --only-binary :all: -c /source/constraints.txt /source \
    && useradd --create-home viva \
    && install -d -o viva -m 700 /data /models

USER viva
ENV VIVA_DATA_DIR=/data VIVA_MODEL_DIR=/models
VOLUME /data /models
EXPOSE 8000
ENTRYPOINT ["viva"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
