# docker build --tag fltool .
# docker build --tag fltool:cuda --target cuda .

FROM python:3.14-slim-trixie AS build-cpu
WORKDIR /source
COPY action/requirements-cpu.txt ./
RUN python -m venv /opt/fltool \
    && /opt/fltool/bin/pip install --no-cache-dir --no-deps --require-hashes --only-binary=:all: -r requirements-cpu.txt
COPY pyproject.toml README.md LICENSE ./
COPY fltool fltool
COPY models models
COPY templates templates
RUN /opt/fltool/bin/pip install --no-cache-dir --no-deps .

# The CUDA libraries come as wheels, so the image needs nothing from NVIDIA but the host's driver.
FROM build-cpu AS build-cuda
COPY action/requirements-cuda.txt ./
RUN /opt/fltool/bin/pip uninstall --yes onnxruntime \
    && /opt/fltool/bin/pip install --no-cache-dir --no-deps --require-hashes --only-binary=:all: -r requirements-cuda.txt

FROM python:3.14-slim-trixie AS base
# git gives the history and the diff, and Java reads jacoco.exec. A mounted checkout belongs to another user.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jre-headless git \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system safe.directory '*' \
    && useradd --create-home --uid 10001 fltool
# The cache is in /tmp because Jenkins and `docker run --user` choose a user who has no home.
ENV PATH=/opt/fltool/bin:$PATH FLTOOL_CACHE=/tmp/fltool
USER 10001
WORKDIR /project
# No ENTRYPOINT: GitLab and Jenkins start a shell in the image.
CMD ["fltool", "localize"]

FROM base AS cuda
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
COPY --from=build-cuda /opt/fltool /opt/fltool

FROM base AS cpu
COPY --from=build-cpu /opt/fltool /opt/fltool
